import { chmodSync, lstatSync, readFileSync, renameSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as desk from '../../src/gate/approval/desk.ts';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { withRules } from '../../src/insight/suggest/policy-text.ts';
import { suggest } from '../../src/insight/suggest/suggest.ts';
import { callFor, homeForTest, outcome, rules } from '../support/decide.ts';

const READ = 'effect: allow, action: [read, execute]';

function setUp(policy = rules(READ)) {
  const home = homeForTest({ policy });
  const gate = new Gate(home.locations);
  const decide = (request: string, caller = {}) => gate.decide(callFor(home, request, { sessionId: 's', ...caller }));
  const answer = (event: 'approve' | 'reject', request: string, caller = {}) => {
    const reply = { code: decide(request, caller).pending.code, by: { channel: 'cli', local: true }, via: 'cli' };
    if (event === 'reject') return void desk.reject(reply, gate);
    desk.approve(reply, { lifetime: 'once' }, gate);
    expect(decide(request, caller).verdict).toBe('allow');
  };
  const approve = (...requests: string[]) => requests.forEach((request) => void answer('approve', request));
  const result = (apply = false) => suggest(home.locations, { minApprovals: 2, apply });
  const offered = () =>
    result().suggestions.flatMap((each) => each.rules.map(({ command, path, host }) => command ?? path ?? host));
  return { home, decide, answer, approve, result, offered };
}

test.each([
  [['run npm test'], []],
  [['run npm test', 'run npm test'], ['npm test']],
  [['run npm install a', 'run npm install b'], []],
  [['run npm install a', 'run npm install b', 'run npm install c'], ['npm install *']],
  [['run git push origin a', 'run git push origin b', 'run git push origin c'], ['git push origin *']],
  [['run sudo id a', 'run sudo id b', 'run sudo id c'], []],
  [['write docs/a', 'write docs/b', 'write docs/c'], ['~/code/shop/docs/*']],
  [['write ~/a', 'write ~/b', 'write ~/c'], []],
  [['write ~/.ssh/a', 'write ~/.ssh/b', 'write ~/.ssh/c'], []],
  [['write a*', 'write a*'], ['~/code/shop/a\\*']],
  [['fetch a.example', 'fetch a.example'], ['a.example']],
  [['run cat "$X"', 'run cat "$X"'], []],
])('approving %j suggests %j', (requests, expected) => {
  const { approve, offered } = setUp();
  approve(...requests);
  expect(offered()).toEqual(expected);
});

test('asking is not approving, and a grant made by hand is', () => {
  const { home, decide, result } = setUp();
  for (const _ of [1, 2]) decide('run npm test');
  expect(result().suggestions).toEqual([]);
  for (const _ of [1, 2]) {
    decide('run npm test');
    issueGrant({ command: ['npm test'], lifetime: 'once' }, home.locations);
    decide('run npm test');
  }
  expect(result().suggestions).toMatchObject([{ saves: 4, approvals: 2 }]);
});

test('a pattern that would take in a rejected call gives way to an exact rule', () => {
  const { answer, approve, result, offered } = setUp();
  approve(...['a', 'a', 'b', 'c'].map((name) => `run npm install ${name}`));
  answer('reject', 'run npm install evil');
  expect(offered()).toEqual(['npm install a']);
  expect(result().withheld).toMatchObject([{ reason: 'it would allow what was rejected: npm install evil' }]);
});

test.each([
  [`${rules(READ)}tests:\n  - { command: npm test, cwd: ~/code/shop, expect: confirm }\n`, 'fail a test'],
  [rules(READ, 'effect: confirm, action: execute, command: npm *'), 'confirm rule b outranks'],
])('no rule is offered under %j', (policy, reason) => {
  const { approve, result } = setUp(policy);
  approve('run npm test', 'run npm test');
  expect(result(true)).toMatchObject({
    suggestions: [],
    withheld: [{ reason: expect.stringContaining(reason) }],
    applied: false,
  });
});

test('what was once denied is not offered, though it now asks', () => {
  const { home, decide, approve, result } = setUp(rules(READ, 'effect: deny, action: network'));
  decide('fetch a.example');
  home.write({ [home.locations.policy]: rules(READ) });
  approve('fetch a.example', 'fetch a.example');
  expect(result()).toMatchObject({ suggestions: [], withheld: [{ reason: expect.stringContaining('lift a denial') }] });
});

test('a rule is for the channel and sender that were approved', () => {
  const { home, answer, result } = setUp();
  const caller = { channel: 'telegram', user: '1001' };
  for (const _ of [1, 2]) answer('approve', 'run npm test', caller);
  result(true);
  const verdicts = [caller, { ...caller, user: '2' }, {}].map(
    (each) => outcome(home, 'run npm test', each).split(' ')[0],
  );
  expect(verdicts).toEqual(['allow', 'confirm', 'confirm']);
});

test('--apply keeps comments, line endings, the mode and a link, and is done once', () => {
  const policy = `\uFEFF# mine\n${rules(READ)}# the end\n`.replaceAll('\n', '\r\n');
  const { home, approve } = setUp(policy);
  const [file, odd] = [home.path('~/real.yaml'), 'write a: "#\u202e\x1b\u2028'];
  renameSync(home.locations.policy, file);
  home.link({ [home.locations.policy]: file });
  chmodSync(file, 0o640);
  approve(odd, odd);
  expect(home.guard('policy', 'suggest').stdout).toMatch(/^Saves 2 prompts[\n -~×]+$/);
  expect(readFileSync(file, 'utf8')).toBe(policy);

  expect(home.guard('policy', 'suggest', '--apply').stdout).toContain('Added 1 rule');
  expect(readFileSync(file, 'utf8').replace(/ {2}- id: approved.*\r\n(?: {4}.*\r\n)+/, '')).toBe(policy);
  expect([statSync(file).mode & 0o777, lstatSync(home.locations.policy).isSymbolicLink()]).toEqual([0o640, true]);
  expect(outcome(home, odd)).toMatch(/^allow approved-/);
  expect(home.guard('policy', 'suggest', '--apply').stdout).toBe('No rules to suggest.\n');
});

test.each([
  'version: 1',
  'version: 1 # one\n# last',
  'rules: # none\nversion: 1\n',
  'rules:',
  'rules: []\n',
  'rules: [{ id: x }] # few\n',
  'rules:\n- id: x\n  reason: |\n    text\n\n# next\nversion: 1\n',
  'rules:\n    -   id: x # why',
  'rules:\r  - id: x\rversion: 1\r',
  '\uFEFFrules:\n  - id: x\n  # - id: y\n...\n',
  '{ "version": 1 }',
])('a rule can be added to %j', (text) => {
  const rule = { id: 'new', effect: 'allow', action: 'read', channel: 'cli' } as const;
  const read = (source: string) => parse(source.replaceAll('\r', '\n'));
  const [before, after] = [read(text), read(withRules(text, [rule]))];
  expect(after).toEqual({ ...before, rules: expect.arrayContaining([...(before.rules ?? []), rule]) });
});

test.each([
  ['guard policy suggest --min-approvals 3 --json', 'allow'],
  ['guard policy replay draft.yaml', 'allow'],
  ['guard policy replay a.pem', 'deny'],
  ['guard policy suggest --apply', 'deny'],
  ['guard policy suggest --json --apply', 'deny'],
  ['guard policy suggest $(cat flags)', expect.not.stringMatching('allow')],
])('for the agent, %s is %s', (line, verdict) => {
  const { home } = setUp(rules(READ, 'effect: deny, action: read, path: "**/*.pem"'));
  expect(home.check('terminal', { command: line }).decision).toEqual(verdict);
});
