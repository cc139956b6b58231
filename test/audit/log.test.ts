import { appendFileSync, chmodSync, existsSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant, revokeGrants } from '../../src/gate/grant-desk.ts';
import { homeForTest, rules } from '../support/decide.ts';

function setUp() {
  const home = homeForTest({ policy: rules('effect: allow, action: "*"') });
  const gate = new Gate(home.locations);
  const decide = (tool = 'memory', args = {}, caller = {}) => gate.decide(home.call(tool, args, caller));
  const lines = () => readFileSync(home.locations.log, 'utf8').trimEnd().split('\n');
  return { home, log: home.locations.log, decide, lines };
}

test('each decision, grant and revocation is a line, and a dry run is none', () => {
  const { home, log, decide, lines } = setUp();
  home.check('memory');
  expect(existsSync(log)).toBe(false);
  decide('read_file', { path: 'a\n\u2028\x1b[2J' }, { sessionId: 's', user: '1' });
  const { id } = issueGrant({ tool: ['memory'] }, home.locations).grant;
  revokeGrants(() => true, home.locations);
  const accesses = [{ action: 'read', path: home.path('a\n\u2028\x1b[2J'), decision: 'allow', rule: 'a' }];
  expect(lines().map((line) => JSON.parse(line))).toMatchObject([
    { event: 'decision', decision: 'allow', rule: 'a', channel: 'cli', session_id: 's', user: '1', accesses },
    { event: 'grant', grant: { id } },
    { event: 'revoke', grant: { id } },
  ]);
  expect(lines()[0]).toMatch(/^[ -~]+$/);
});

test.each([
  ['write_file', { path: 'a', content: 'PRIVATE' }],
  ['patch', { mode: 'patch', patch: '*** Add File: a\n+PRIVATE' }],
  ['terminal', { command: 'cat > a <<END\nPRIVATE\nEND' }],
  ['execute_code', { code: 'print("PRIVATE")' }],
  ['web_extract', { urls: ['https://me:PRIVATE@a.example/?key=PRIVATE'] }],
  ['mcp__a__b', { value: 'PRIVATE' }],
])('%s %j leaves no contents in it', (tool, args) => {
  const { decide, lines } = setUp();
  decide(tool, args);
  expect(lines()).toEqual([expect.not.stringContaining('PRIVATE')]);
});

test('it is private, and made so again', () => {
  const { log, decide } = setUp();
  decide();
  expect(statSync(log).mode & 0o777).toBe(0o600);
  chmodSync(log, 0o644);
  decide();
  expect(statSync(log).mode & 0o777).toBe(0o600);
});

test('half a line does not swallow the next', () => {
  const { log, decide, lines } = setUp();
  decide();
  appendFileSync(log, '{"time":"20');
  decide();
  expect(JSON.parse(lines()[2]).tool).toBe('memory');
});

test('it is rotated past 10 MB, and five old files are kept', () => {
  const { log, decide, lines } = setUp();
  for (let round = 0; round < 7; round++) {
    decide();
    truncateSync(log, 11 * 2 ** 20);
    decide();
    // The old files are named by the millisecond.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  }
  decide();
  expect([lines().length, readdirSync(dirname(log)).length]).toEqual([1, 6]);
});

test('a call that cannot be logged is denied', () => {
  const { home, log, decide } = setUp();
  home.write({ [`${log}/`]: '' });
  expect(decide()).toMatchObject({ verdict: 'deny', rule: 'builtin:log-failed' });
});
