import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { Command } from 'commander';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { registerGrants } from '../../src/cli/commands/grants.ts';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { stopMessage } from '../../src/gate/stop-message.ts';
import { callFor, homeForTest, rules } from '../support/decide.ts';
import { GUARD, makeHome } from '../support/home.ts';
import { LONG } from '../support/long.ts';

const home = makeHome({
  files: Object.fromEntries(
    ['a', 'tree/held/b', '~/out/c', ...[...'1234567'].map((n) => `many/${n}.sql`)].map((name) => [name, '']),
  ),
  links: { link: 'a', door: '~/out', 'tree/door': '~/out', dangling: '~/new' },
});
afterAll(home.remove);

const pick = fc.constantFrom;
const oddName = fc.string({ unit: pick(...'ab -*?{},[]!#$`~;&=:\\\'"\n\t\x1b\u202eé😀'), minLength: 1, maxLength: 6 });
const known = pick('.', '/', 'a', 'tree', 'tree/held', 'many', 'link', 'door', 'door/..', 'dangling', '~/out');
const path = fc.oneof(
  known,
  oddName,
  fc.tuple(known, oddName, pick('', '/x')).map(([folder, name, end]) => `${folder}/${name}${end}`),
);
const quoted = path.map((each) => `'${each.replaceAll("'", "'\\''")}'`);
const header = fc
  .tuple(pick('Update', 'Add', 'Delete', 'Move'), path, path)
  .map(([verb, from, to]) => `*** ${verb} File: ${from}${verb === 'Move' ? ` -> ${to}` : ''}`);
const url = fc
  .oneof(pick('a.example', '10.0.0.1', '[::1]:80', 'localhost', 'bücher.example', 'a,b.example'), oddName)
  .map((host) => `http://${host}/`);
const program = pick(
  'cat',
  'rm',
  'rm -r',
  'echo >',
  'cp -r tree',
  'mv link',
  'grep -R x',
  'git push',
  'sudo ls',
  'frobnicate',
  'npm install',
  'cat "$X"',
  'cd "$X"; cat',
);
const command = fc
  .array(fc.tuple(program, quoted), { minLength: 1, maxLength: 2 })
  .map((parts) => parts.map((part) => part.join(' ')).join(' && '));
const toolCall = fc.oneof(
  fc.tuple(pick('read_file', 'write_file', 'patch', 'search_files', 'mcp__fs__copy', 'Odd tool'), fc.record({ path })),
  fc.tuple(
    pick('patch'),
    fc.array(header, { minLength: 1, maxLength: 8 }).map((lines) => ({ mode: 'patch', patch: lines.join('\n') })),
  ),
  fc.tuple(pick('web_extract', 'mcp__web__get'), fc.record({ urls: fc.array(url, { minLength: 1, maxLength: 3 }) })),
  pick(['execute_code', { code: '1' }], ['cronjob', { action: 'create' }], ['memory', {}]),
  { weight: 2, arbitrary: fc.tuple(pick('terminal'), fc.record({ command })) },
);
const caller = fc.record({
  channel: pick('cli', 'telegram', 'cron', 'unknown'),
  sessionId: fc.option(oddName, { nil: undefined, freq: 2 }),
  user: pick(undefined, '+1555', '@a:b.example', '-1', 'a,b'),
  oneShot: fc.boolean(),
  remote: pick(false, false, false, true),
});
const RULES = [
  'effect: confirm, action: "*"',
  'effect: confirm, action: [read, write], path: ["**/held", "**/*.sql"]',
  'effect: confirm, action: "*", path: "**/{link,door}"',
  'effect: confirm, action: execute, kind: [destroy, unknown]',
  'effect: confirm, action: network, host: "*"',
  'effect: allow, action: "*", path: "~/code/shop/*"',
  'effect: allow, action: execute, kind: "*"',
];
const policy = fc
  .tuple(pick('allow', 'confirm', 'deny'), fc.subarray(RULES))
  .map(([verdict, chosen]) => `defaults: { global: { "*": ${verdict} } }\n${rules(...chosen)}`);

const bash = (definition, steps) =>
  execFileSync('bash', ['-ec', [definition, ...steps].join('\n')], {
    env: home.env,
    cwd: '/',
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** Bash splits the words; the command's own flags and logic then run in this process. */
function runInProcess(steps) {
  for (const words of bash(`guard() { printf '%s\\0' "$@"; printf '\\1'; }`, steps).split('\0\x01').slice(0, -1)) {
    const cli = new Command().exitOverride();
    registerGrants(cli);
    cli.commands.find((each) => each.name() === 'grant').action((options) => void issueGrant(options, home.locations));
    cli.parse(words.split('\0'), { from: 'user' });
  }
}

/** Holds for each stopped call that has next steps. */
function forEachStop(numRuns, seed, holds) {
  const property = fc.property(policy, toolCall, caller, (text, [tool, args], who) => {
    rmSync(home.locations.grants, { force: true });
    home.write({ [home.locations.policy]: text });
    const call = home.call(tool, args, who);
    const { verdict, nextSteps, advice } = home.judge.check(call);
    expect(verdict === 'allow' || nextSteps.length > 0 || advice !== undefined).toBe(true);
    fc.pre(nextSteps.length > 0);
    holds(call, nextSteps);
  });
  fc.assert(property, { seed, numRuns });
}

const passesAfter = (run) => (call, steps) => {
  run(steps);
  const { verdict, nextSteps } = new Gate(home.locations).decide(call);
  expect({ verdict, nextSteps }, steps.join('\n')).toEqual({ verdict: 'allow', nextSteps: [] });
};

test('the printed steps let the call through', () => forEachStop(LONG ? 250 : 80, 1, passesAfter(runInProcess)));

test('also through the built command', () => {
  forEachStop(
    LONG ? 6 : 2,
    2,
    passesAfter((steps) => bash(`guard() { '${process.execPath}' '${GUARD}' "$@"; }`, steps)),
  );
});

test('the agent can never run a printed step', () => {
  forEachStop(LONG ? 100 : 30, 3, (call, steps) => {
    for (const command of steps) {
      expect(home.check('terminal', { command }, { channel: call.channel }).rule).toBe('builtin:guard-command');
    }
  });
});

test.each([
  [{}, '--lifetime session'],
  [{ sessionId: 's1' }, '--lifetime session --session-id s1'],
  [{ sessionId: 's1', oneShot: true }, '--lifetime persistent --ttl 1h'],
  [{ sessionId: 's1', channel: 'cron' }, '--lifetime persistent --ttl 7d'],
])('for %j, the step ends in %s', (who, ending) => {
  expect(homeForTest().check('memory', {}, who).next_steps).toEqual([
    `guard grant --channel ${who.channel ?? 'cli'} --action tool --tool memory ${ending}`,
  ]);
});

test('a stop names the access, channel, rule, reason and next step', () => {
  const own = homeForTest({
    policy: rules('effect: confirm, action: write, reason: ask first'),
    links: { link: 'real' },
  });
  const message = stopMessage(own.judge.check(callFor(own, 'write link')), own.locations);
  expect(message.replaceAll(own.workspace, '/w').split('\n')).toEqual([
    "Hermes Guard stopped this call: it needs the user's confirmation.",
    '  access:  write /w/real (by way of /w/link)',
    '  channel: cli',
    '  rule:    a',
    '  reason:  ask first',
    '  next:    To allow it, the user runs this in their own terminal:',
    '    guard grant --channel cli --action write --path /w/real --rule a --lifetime session',
    expect.stringContaining('Do not look for a way round'),
  ]);
});
