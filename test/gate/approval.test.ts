import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { chatCommand } from '../../src/adapter/hermes/chat-command.ts';
import { answerPrompt, rulingOn } from '../../src/adapter/hermes/prompts.ts';
import { parseEntry } from '../../src/audit/entry.ts';
import { approve, reject } from '../../src/gate/approval/desk.ts';
import { Gate } from '../../src/gate/gate.ts';
import { PendingStore } from '../../src/grants/pending-store.ts';
import { readGrants } from '../../src/grants/read.ts';
import { GUARD, type Home, makeHome } from '../support/home.ts';

const POLICY = `defaults: {global: {read: allow}}
rules:
  - {id: secrets, effect: deny, action: '*', path: '**/.env'}
  - {id: pushes, effect: confirm, action: execute, command: git push *}
`;
const PENDING_FILE = '~/.hermes/guard/pending.json';
const LOCAL = { channel: 'cli', local: true };
const OWNER = { channel: 'telegram', user: '1001' };
const STRANGER = { channel: 'telegram', user: '2002' };

let home: Home;
let gate: Gate;
beforeEach(() => {
  home = makeHome({ policy: POLICY, files: { 'old/a': 'a', 'old/b': 'b' } });
  gate = new Gate(home.locations);
});
afterEach(() => {
  vi.useRealTimers();
  home.remove();
});

const call = (command: string, more = {}) => home.call('terminal', { command }, { sessionId: 's1', ...more });
const verdict = (command: string, more = {}) => gate.decide(call(command, more)).verdict;
const ask = (command: string, more = {}) => gate.decide(call(command, more)).pending?.code;
const yes = (code: string, lifetime?: string) => approve({ code, by: LOCAL, via: 'cli' }, { lifetime }, gate);
const waiting = () => new PendingStore(home.locations).list();
const grants = () => readGrants(home.locations.grants);
const addToPolicy = (text: string) => appendFileSync(home.locations.policy, `${text}\n`);
const logged = () => readFileSync(home.locations.log, 'utf8').trim().split('\n').map(parseEntry);

describe('requests', () => {
  test('only a real confirm makes one, in a private file', () => {
    gate.check(call('npm install a'));
    expect([ask('cat .env'), ask(''), waiting()]).toEqual([undefined, undefined, []]);
    const code = ask('npm install a');
    expect(logged().at(-1)).toMatchObject({ decision: 'confirm', code });
    expect(statSync(home.path(PENDING_FILE)).mode & 0o777).toBe(0o600);
  });

  test('repeats merge, also across cron runs, but not across callers or commands', () => {
    expect(ask('npm install a')).toBe(ask('npm  install "a"'));
    for (const sessionId of ['c1', 'c2']) ask('npm install a', { channel: 'cron', oneShot: true, sessionId });
    for (const more of [{ sessionId: 's2' }, OWNER, STRANGER]) ask('npm install a', more);
    for (const end of 'ab') ask(`npm install ${'x'.repeat(300)}${end}`);
    expect(waiting().map(({ count }) => count)).toEqual([2, 2, 1, 1, 1, 1, 1]);
  });

  test('they expire', () => {
    const code = ask('npm install a');
    vi.setSystemTime(Date.now() + 25 * 3_600_000);
    expect(() => yes(code)).toThrow(/no request has the code/);
  });

  test('their number and size are bounded', () => {
    const codes = Array.from({ length: 52 }, (_, index) => ask(`npm install p${index}`));
    expect(waiting().map(({ code }) => code)).toEqual(codes.slice(2));
    const huge = gate.decide(home.call('write_file', { path: 'big', content: 'x'.repeat(1_100_000) }));
    expect([huge.verdict, huge.pending, huge.reason]).toEqual(['confirm', undefined, expect.stringMatching(/large/)]);
  });

  test('a damaged file leaves the call stopped, and is named', () => {
    home.write({ [PENDING_FILE]: '{"vers' });
    expect(gate.decide(call('npm install a'))).toMatchObject({
      verdict: 'confirm',
      reason: expect.stringContaining('pending.json'),
    });
  });
});

describe('an approval', () => {
  test.each(['npm install a', 'git push origin topic', 'rm -r old', 'cat "$X" > out', 'touch a b c d e f g && make'])(
    'lets `%s` through once',
    (command) => {
      yes(ask(command));
      expect(waiting()).toEqual([]);
      expect(verdict(command, { sessionId: 's2' })).toBe('confirm');
      expect([verdict(command), verdict(command)]).toEqual(['allow', 'confirm']);
    },
  );

  test.each([
    ['once', 'confirm', 'confirm'],
    ['Session', 'allow', 'confirm'],
    ['always', 'allow', 'allow'],
  ])('for %s: a sibling command is %s, and %s in another session', (lifetime, here, elsewhere) => {
    yes(ask('npm install a'), lifetime);
    expect([verdict('npm install b'), verdict('npm install b', { sessionId: 's2' })]).toEqual([here, elsewhere]);
  });

  test('after its session has ended, serves the next one for a while', () => {
    const code = ask('npm install a');
    gate.endSession('s1');
    expect(yes(code, 'session').grants[0].expires_at).toBeDefined();
    expect(verdict('npm install a', { sessionId: 's2' })).toBe('allow');
  });

  test('is refused once the call is denied, and lifts no later denial', () => {
    const [early, late] = [ask('npm install a'), ask('npm install b')];
    yes(early);
    addToPolicy('  - {id: no-npm, effect: deny, action: execute, command: npm *}');
    expect(() => yes(late)).toThrow(/now denied \(no-npm\)/);
    expect(verdict('npm install a')).toBe('deny');
  });

  test('is refused when the measurement has changed, and a new request shows it', () => {
    const code = ask('rm -r old');
    home.write({ 'old/c': 'c' });
    expect(() => yes(code)).toThrow(/has changed[\s\S]*3 files/);
    expect(grants()).toEqual([]);
    expect(() => yes(code)).toThrow(/no request/);
    yes(waiting()[0].code);
    expect(verdict('rm -r old')).toBe('allow');
  });

  test('is refused when a link has moved', () => {
    home.link({ out: 'old/a' });
    const code = ask('echo x > out');
    rmSync(home.path('out'));
    home.link({ out: 'old/b' });
    expect(() => yes(code)).toThrow(/has changed/);
  });

  test('with a bad lifetime loses nothing', () => {
    const code = ask('npm install a');
    expect(() => yes(code, 'sesion')).toThrow(/did you mean "session"/);
    expect(waiting()).toHaveLength(1);
  });

  test('is logged, as a rejection is, and counts only once', () => {
    const [good, bad] = [ask('npm install a'), ask('git push')];
    const [{ id }] = yes(good).grants;
    reject({ code: bad, by: OWNER, via: 'chat' }, gate);
    expect(logged().slice(2)).toMatchObject([
      { event: 'approve', code: good, by: expect.stringMatching(/^local:/), lifetime: 'once', grants: [id] },
      { event: 'grant', grant: { id } },
      { event: 'reject', code: bad, by: 'telegram:1001', via: 'chat', rule: 'pushes' },
    ]);
    for (const code of [good, bad]) expect(() => yes(code)).toThrow(/no request/);
  });
});

describe('owners', () => {
  test.each([
    ['', STRANGER, true, false],
    ['owners: Telegram:1001', OWNER, true, true],
    ['owners: [telegram:1001]', STRANGER, false, false],
    ['owners: [telegram:1001]', { channel: 'discord', user: '1001' }, false, false],
    ['owners: [telegram:1001]', { channel: 'telegram' }, false, false],
    ['owners: [telegram:1001]', { channel: 'cli' }, false, false],
    ['owners: [telegram:1001]', LOCAL, true, true],
  ])('with "%s", %o may answer a prompt: %s, and use /guard approve: %s', (owners, by, atPrompt, inChat) => {
    addToPolicy(owners);
    const code = ask('npm install a', STRANGER);
    expect(answerPrompt({ code, by, choice: 'once' }, gate).approved).toBe(atPrompt);
    expect(verdict('npm install a', STRANGER) === 'allow').toBe(atPrompt);
    chatCommand(`Approve ${ask('make', STRANGER).toUpperCase()} —lifetime session`, by, gate);
    expect(verdict('make', STRANGER) === 'allow').toBe(inChat);
  });

  test.each(['1001', '"telegram:*"', '[{telegram: 1001}]', '[]'])('"owners: %s" is an error', (owners) => {
    addToPolicy(`owners: ${owners}`);
    expect(gate.faults().join()).toMatch(/as in telegram:1001|this is empty/);
    expect(chatCommand('revoke x', OWNER, gate)).toMatch(/only an owner/);
  });

  test('a stranger sees only their own, and changes nothing', () => {
    addToPolicy('owners: telegram:1001');
    const [{ id }] = yes(ask('make', OWNER), 'always').grants;
    const [theirs, own] = [ask('npm install a', OWNER), ask('npm install b', STRANGER)];
    const said = ['status', 'pending', 'grants'].map((text) => chatCommand(text, STRANGER, gate)).join();
    expect([own, theirs, id].map((each) => said.includes(each))).toEqual([true, false, false]);
    for (const text of [`reject ${own}`, `revoke ${id}`])
      expect(chatCommand(text, STRANGER, gate)).toMatch(/only an owner/);
    expect(chatCommand('grants', OWNER, gate)).toContain(id);
    for (const text of [`reject ${own}`, `revoke ${id}`]) chatCommand(text, OWNER, gate);
    expect([waiting().length, grants()]).toEqual([1, []]);
  });

  test('a prompt is one line of text, with the preview', () => {
    addToPolicy('owners: [telegram:1001, discord:7]');
    const { pending, message } = rulingOn(call("rm -r old $'\\e[2J\\nx'", OWNER), gate);
    expect(pending).toMatchObject({
      ownersOnly: true,
      owners: ['1001'],
      prompt: expect.stringMatching(/^[ -~…]*2 files[ -~…]*$/),
    });
    expect(message).toContain(`guard approve ${pending.code}\n`);
  });
});

describe('the command', () => {
  const run = (program: string, args: string[], input = '') =>
    spawnSync(program, args, { env: home.env, cwd: home.workspace, input, encoding: 'utf8', timeout: 20_000 });

  test('lists, approves and rejects', () => {
    const [good, bad] = [ask('npm install a'), ask('rm -r old')];
    expect(JSON.parse(home.guard('pending', '--json').stdout)).toMatchObject([
      { code: good, channel: 'cli' },
      { code: bad },
    ]);
    expect(home.guard('approve')).toMatchObject({ status: 1, stderr: expect.stringContaining('say which') });
    expect([home.guard('approve', good).status, home.guard('reject', bad).status]).toEqual([0, 0]);
    expect([waiting(), verdict('npm install a')]).toEqual([[], 'allow']);
  });

  test('has a picker on a terminal', () => {
    for (const name of 'ab') ask(`npm install ${name}`);
    const onTerminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
    const { stdout, error } = run('python3', ['-c', onTerminal, process.execPath, GUARD, 'approve'], '9\n2\n');
    expect(error).toBeUndefined();
    expect(stdout).toContain('from 1 to 2');
    expect([verdict('npm install a'), verdict('npm install b')]).toEqual(['confirm', 'allow']);
  });

  const MARKED = `import runpy; runpy.run_path('${join(GUARD, '../plugin/mark.py')}')['mark_descendants']()`;
  const START = 'import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:], env={"HOME": sys.path[0]}))';
  test.each([
    ['hermes', START, 1],
    ['marked.py', `${MARKED}\n${START}`, process.platform === 'linux' ? 1 : 0],
    ['other.py', START, 0],
  ])('guard grant with an empty environment, below %s', (name, script, status) => {
    home.write({ [name]: script });
    const result = run('python3', [home.path(name), process.execPath, GUARD, 'grant', '--tool', 'x']);
    expect([result.status, result.stderr.includes('comes from Hermes')]).toEqual([status, status === 1]);
  });

  test('inside the agent, what loosens Guard is refused and the rest works', () => {
    const code = ask('npm install a');
    const inside = (line: string) => run('env', ['HERMES_GUARD_AGENT=1', process.execPath, GUARD, ...line.split(' ')]);
    for (const line of [`approve ${code}`, 'uninstall', 'update rollback'])
      expect(inside(line).stderr).toContain('comes from Hermes');
    expect(inside('pending').stdout).toContain(code);
  });
});
