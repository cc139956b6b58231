import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant, revokeGrants } from '../../src/gate/grant-desk.ts';
import { replay } from '../../src/insight/replay/replay.ts';
import { callFor, homeForTest, rules } from '../support/decide.ts';

const READ = 'effect: allow, action: [read, execute]';
const SECRETS = 'effect: deny, action: read, path: "**/*.pem"';

function setUp(policy = rules(READ, SECRETS)) {
  const home = homeForTest({ policy, files: { 'src/a.ts': '', 'keys/a.pem': '' } });
  const gate = new Gate(home.locations);
  const run = (...requests: string[]) =>
    requests.map((each) => gate.decide(callFor(home, each, { sessionId: 's' })).verdict);
  const tryOut = (draft: string) => {
    home.write({ '~/draft.yaml': draft });
    return replay(home.path('~/draft.yaml'), home.locations);
  };
  const changes = (draft: string) =>
    tryOut(draft).changes.map(({ count, was, now, call }) => `${count} ${was}>${now} ${call}`);
  return { home, policy, run, tryOut, changes };
}

test('changes are merged, the newly allowed first', () => {
  const { run, changes } = setUp();
  run('run grep -r x src', 'run npm test', 'run npm test', 'run cat keys/a.pem', 'run ls', 'fetch a.example');
  const draft = rules(
    READ,
    'effect: allow, action: execute, command: npm test',
    'effect: deny, action: read, path: "**/a.ts"',
  );
  expect(changes(draft)).toEqual([
    '1 deny>allow cat keys/a.pem',
    '2 confirm>allow npm test',
    '1 allow>deny grep -r x src',
  ]);
});

test('the same policy changes nothing, whatever became of grants and files', () => {
  const { home, policy, run, tryOut } = setUp();
  run('write b', 'run grep -r x keys', 'run grep -r x src', 'run cat "$X"', 'run guard grant', 'tool memory');
  run('run python3 -c "a\nb"', "run X=1 cat \"it's\" '*' $'\\e'", 'fetch 127.0.0.1', 'write ~/draft.yaml');
  issueGrant({ command: ['npm test'], lifetime: 'once' }, home.locations);
  issueGrant({ host: ['127.0.0.1'] }, home.locations);
  expect(run('run npm test', 'run npm test', 'fetch 127.0.0.1')).toEqual(['allow', 'confirm', 'allow']);
  revokeGrants(() => true, home.locations);
  issueGrant({ action: ['write'], path: [home.workspace], lifetime: 'persistent' }, home.locations);
  rmSync(home.path('keys/a.pem'));
  home.write({ 'src/new.pem': '' });
  expect(tryOut(policy)).toMatchObject({ decisions: 13, changed: 0, not_replayed: 0, partly_replayed: 2 });
});

test('a denial of a file that has gone is still seen to be lifted', () => {
  const { home, run, changes } = setUp();
  run('run grep -r x keys');
  rmSync(home.path('keys'), { recursive: true });
  expect(changes(rules(READ))).toEqual(['1 deny>allow grep -r x keys']);
});

test('a new denial outranks the grant of the time', () => {
  const { home, run, changes } = setUp();
  issueGrant({ command: ['npm test'] }, home.locations);
  run('run npm test');
  expect(changes(rules(READ, 'effect: deny, action: execute, command: npm *'))).toEqual(['1 allow>deny npm test']);
});

test('a policy edited in place is compared with what was decided', () => {
  const { home, run } = setUp();
  run('run npm test');
  home.write({ [home.locations.policy]: rules(READ, 'effect: allow, action: execute, kind: run') });
  expect(replay(home.locations.policy, home.locations).changes).toMatchObject([{ was: 'confirm', now: 'allow' }]);
});

test('a draft may teach programs, and keeps the channel files in force', () => {
  const { home, policy, run, changes } = setUp();
  home.write({ '~/.hermes/guard-policy.d/cli.yaml': 'rules: [{ id: z, effect: deny, action: tool }]' });
  run('run frob', 'tool memory');
  expect(changes(`${policy}programs:\n  frob: { kind: inspect }\n`)).toEqual(['1 confirm>allow frob']);
});

test('what cannot be replayed is counted, and the agent’s text stays text', () => {
  const { home, run, tryOut } = setUp();
  run('tool read_file', 'write \x1b[2Ja');
  appendFileSync(home.locations.log, '{"time":');
  expect(tryOut(rules('effect: allow, action: write'))).toMatchObject({ not_replayed: 1, unreadable_lines: 1 });
  const { stdout, status } = home.guard('policy', 'replay', '~/draft.yaml');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Newly allowed\n.*\\x1b\[2Ja.*1 decision could not be/s)]);
  expect(home.guard('policy', 'replay', 'none.yaml')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no policy at'),
  });
  expect(() => tryOut('rulez: []')).toThrow('draft.yaml:1');
});

test.each(['TOKEN=PRIVATE npm test', 'cat <<< PRIVATE', 'printf "a\nPRIVATE" > a'])(
  'the log does not keep %j',
  (line) => {
    const { home, run } = setUp();
    run(`run ${line}`);
    expect(readFileSync(home.locations.log, 'utf8')).not.toContain('PRIVATE');
  },
);
