import { readFileSync, statSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant, revokeGrants } from '../../src/gate/grant-desk.ts';
import { readGrants } from '../../src/grants/read.ts';
import { callFor, homeForTest, outcome, rules } from '../support/decide.ts';

const WRITE = { action: ['write'] };

function setUp(options = {}) {
  const home = homeForTest({ policy: 'version: 1', ...options });
  const gate = new Gate(home.locations);
  const grant = (request) => issueGrant(request, home.locations);
  const passes = (request, caller = {}) => gate.decide(callFor(home, request, caller)).verdict === 'allow';
  return { home, gate, grant, passes };
}

// biome-ignore format: one case a line
test.each([
  [{ ...WRITE, path: ['~/a'] }, 'write ~/a', 'write ~/a/b'],
  [{ ...WRITE, path: ['~/a'] }, 'write ~/a', 'read ~/a'],
  [{ ...WRITE, path: ['~/code'] }, 'write deep/a', 'write ~/code2'],
  [{ ...WRITE, path: ['~/new/'] }, 'write ~/new/a', 'write ~/newer'],
  [{ ...WRITE, path: ['~/code/**/*.{md,txt}'] }, 'write a.txt', 'write a.ts'],
  [{ command: ['frobnicate *'] }, 'run frobnicate', 'run defrobnicate'],
  [{ kind: ['unknown'], path: ['~/code'] }, 'run frobnicate', 'write a'],
  [{ host: ['*.A.example'] }, 'fetch b.a.example', 'fetch a.example'],
  [{ tool: ['mcp__a__*'] }, 'tool mcp__a__b', 'tool mcp__b__a'],
])('a grant of %j covers %s, and not %s', (request, covered, other) => {
  const { grant, passes } = setUp();
  grant(request);
  expect([passes(covered), passes(other)]).toEqual([true, false]);
});

const session = (sessionId) => ({ sessionId });

// biome-ignore format: one case a line
test.each([
  [{ lifetime: 'once' }, [{}, {}], [true, false]],
  [{ lifetime: 'once', sessionId: 'a' }, [session('b'), session('a'), session('a')], [false, true, false]],
  [{}, [session('a'), session('b'), session('a')], [true, false, true]],
  [{}, [{}, session('a')], [true, false]],
  [{ sessionId: 'a' }, [session('b'), {}, session('a')], [false, false, true]],
  [{ lifetime: 'Permanent' }, [session('a'), session('b'), { channel: 'sms' }], [true, true, false]],
  [{ lifetime: 'persistent', user: ['1'] }, [{ user: '1' }, { user: '2' }, {}], [true, false, false]],
])('a grant of %j, used by %j, passes %j', (request, callers, expected) => {
  const { grant, passes } = setUp();
  grant({ ...WRITE, ...request });
  expect(callers.map((caller) => passes('write a', caller))).toEqual(expected);
});

test.each([
  [{ sessionId: 'a' }, 12 * 60],
  [{ sessionId: 'a', ttl: '2d' }, 12 * 60],
  [{ lifetime: 'persistent', ttl: '1h30m' }, 90],
  [{ lifetime: 'once', ttl: '30m' }, 30],
  [{ lifetime: 'persistent', expiresAt: '2030-01-01T02:00:00+01:00' }, 60],
])('a grant of %j ends after %i minutes', (request, minutes) => {
  const { home, grant } = setUp();
  const start = Date.UTC(2030, 0);
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(start);
  grant({ ...WRITE, ...request });
  vi.setSystemTime(start + minutes * 60_000 - 1);
  expect(outcome(home, 'write a', session('a'))).toMatch(/^allow/);
  vi.setSystemTime(start + minutes * 60_000);
  expect(outcome(home, 'write a', session('a'))).toMatch(/^confirm/);
});

test('a session takes its own grants with it', () => {
  const { home, gate, grant } = setUp();
  const [, ...others] = [session('a'), session('b'), { lifetime: 'persistent' }].map(
    (each) => grant({ ...WRITE, ...each }).grant.id,
  );
  gate.endSession('a');
  expect(readGrants(home.locations.grants).map(({ id }) => id)).toEqual(others);
});

test('neither a dry run nor a stopped call spends a once grant', () => {
  const { home, gate, grant, passes } = setUp();
  grant({ ...WRITE, path: ['~/a'], lifetime: 'once' });
  expect(outcome(home, 'write ~/a')).toMatch(/^allow/);
  expect(
    gate.decide(home.call('patch', { mode: 'patch', patch: '*** Add File: ~/a\n*** Add File: ~/b' })).verdict,
  ).toBe('confirm');
  expect(passes('write ~/a')).toBe(true);
});

test('a link planted later does not move a grant', () => {
  const { home, grant, passes } = setUp();
  grant({ ...WRITE, path: ['~/a'] });
  home.link({ '~/a': '~/.bashrc' });
  expect(passes('write ~/a')).toBe(false);
});

test.each([
  [{}, 'say what to allow with --action'],
  [{ action: ['wirte'] }, '--action: unknown action "wirte"; did you mean "write"?'],
  [{ ...WRITE, lifetime: 'forever' }, '--lifetime: unknown lifetime "forever"'],
  [{ ...WRITE, path: [''] }, '--path: this is empty'],
  [{ ...WRITE, host: ['a.example'] }, 'no write access has a host'],
  [{ ...WRITE, ttl: '30' }, '--ttl: expected a length of time'],
  [{ ...WRITE, expiresAt: '2001-01-01' }, '--expires-at: expected a future time'],
  [{ ...WRITE, channel: ['*'] }, 'needs --session-id'],
])('%j is refused: %s', (request, message) => {
  const { home, grant } = setUp();
  expect(() => grant(request)).toThrow(message);
  expect(readGrants(home.locations.grants)).toEqual([]);
});

test('a session grant on a chat lists the recent sessions there', () => {
  const { grant, passes } = setUp();
  passes('write a', { channel: 'sms', sessionId: 's7', user: '1001' });
  expect(() => grant({ ...WRITE, channel: ['sms'] })).toThrow(/Recent sessions:\n {2}s7 {2}sms, sender 1001/);
});

// biome-ignore format: one case a line
test.each([
  [{ path: ['~/a'] }, undefined],
  [{ path: ['~/held/a'], rule: ['b'] }, undefined],
  [{ path: ['~/a'], channel: ['telegrm'], lifetime: 'once' }, 'did you mean "telegram"?'],
  [{ path: ['~/.env'] }, 'deny rule a outranks this grant'],
  [{ path: ['~/.hermes/config.yaml'] }, 'deny rule builtin:hermes-files outranks'],
  [{ path: ['~/held/**'] }, 'confirm rule b outranks this grant; add --rule b'],
  [{ path: ['~/a'], rule: ['a'] }, 'the policy has no confirm rule "a"'],
  [{ path: ['~/a'], lifetime: 'persistent', sessionId: 's' }, '--session-id is ignored'],
  [{ action: ['network'], host: ['*.internal'] }, 'name each private host'],
])('%j warns: %s', (request, warning) => {
  const { grant } = setUp({ policy: rules('effect: deny, action: write, path: "**/.env"', 'effect: confirm, action: write, path: ~/held') });
  expect(grant({ ...WRITE, ...request }).warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

test.each([
  '# one\n# two\n',
  '# one\nversion: 1 # two\ngrants: []\n',
  'grants: # one\n# two\n',
  'grants: [] # one\n# two\n',
  '\ufeff# one\r\nGrants:\r\n  -\r\n  # two\r\n  - { id: old, action: read, lifetime: once }\r\n',
  'grants:\n  # one\n  - { id: old, action: &a [read], lifetime: once }\n  - id: kept\n    action: *a # two\n    lifetime: once\n',
])('the comments in %j outlive a grant, a claim and a revocation', (text) => {
  const { home, grant, passes } = setUp({ files: { '~/.hermes/guard-grants.yaml': text } });
  const { id } = grant(WRITE).grant;
  expect(passes('write a', session('a'))).toBe(true);
  revokeGrants((each) => [id, 'old'].includes(each.id), home.locations);
  expect(readFileSync(home.locations.grants, 'utf8')).toMatch(/# one.*# two/s);
  expect(statSync(home.locations.grants).mode & 0o777).toBe(0o600);
  expect(outcome(home, 'write a', session('a'))).toMatch(/^confirm/);
});

test('a broken store denies everything, and is not written over', () => {
  const text = 'grants:\n  - { id: a, action: write, pth: /a, lifetime: once }\n';
  const { home, grant } = setUp({ files: { '~/.hermes/guard-grants.yaml': text } });
  expect(outcome(home, 'read a')).toBe('deny builtin:broken-grants');
  expect(() => grant(WRITE)).toThrow('guard-grants.yaml:2:29: unknown key "pth"; did you mean "path"?');
  expect(readFileSync(home.locations.grants, 'utf8')).toBe(text);
});
