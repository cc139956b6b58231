import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { appendToLog, rotatedLogs } from '../../src/audit/log.ts';
import { readLog } from '../../src/audit/read.ts';
import { withLock } from '../../src/core/lock.ts';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { ConsentStore } from '../../src/grants/consent-store.ts';
import { describeGrant } from '../../src/grants/describe.ts';
import { PendingStore } from '../../src/grants/pending-store.ts';
import { RecordStore } from '../../src/machine/undo/store.ts';
import { TrialStore } from '../../src/sandbox/trial/store.ts';
import { callFor, homeForTest, outcome, rules } from '../support/decide.ts';

const YEAR = 365 * 86_400_000;
const setClock = (offset: number) => vi.setSystemTime(vi.getRealSystemTime() + offset);
afterEach(() => void vi.useRealTimers());

function setUp() {
  const home = homeForTest({ policy: rules('effect: allow, action: read') });
  const gate = new Gate(home.locations);
  const grant = (more = {}) => issueGrant({ tool: ['memory'], lifetime: 'persistent', ...more }, home.locations).grant;
  return { home, grant, decide: (request) => gate.decide(callFor(home, request)) };
}

describe('a lock', () => {
  function claimed(name: (own: string[]) => string[], age = 0) {
    const home = homeForTest();
    const [file, lock] = [home.path('store'), home.path('store.lock')];
    const own = withLock(file, 0, () => readdirSync(lock)[0].split('-'));
    const claim = join(lock, name(own).join('-'));
    home.write({ [claim]: '' });
    utimesSync(claim, 0, (Date.now() - age) / 1000);
    return { lock, take: () => withLock(file, 0, () => 'taken') };
  }

  test.each([
    ['a dead process', ([place]) => [place, '99999999', '1', '1'], 0],
    ['an earlier process with this pid', ([place, pid]) => [place, pid, '1', '1'], 0],
    ['another machine, long ago', () => ['elsewhere'], 60_000],
    ['another machine, before the clock was set back', () => ['elsewhere'], -YEAR],
  ])('left by %s is taken at once', (_, name, age) => {
    const { lock, take } = claimed(name, age);
    expect([take(), existsSync(lock)]).toEqual(['taken', false]);
  });

  test.each([
    ['a live process, however far the clock jumps', (own) => own.with(3, 'other'), YEAR],
    ['another machine, just now', () => ['elsewhere'], 0],
  ])('held by %s is respected', (_, name, age) => {
    const { lock, take } = claimed(name, age);
    expect(take).toThrow(`another process holds ${lock}`);
  });
});

describe('a clock that jumps', () => {
  test.each([
    [YEAR, 'expired'],
    [-YEAR, 'check the clock'],
  ])('by %d ms suspends a timed grant, says "%s", and keeps it', (jump, words) => {
    const { home, grant } = setUp();
    const timed = grant({ ttl: '1h' });
    grant({ tool: ['vision'] });
    setClock(jump);
    grant({ tool: ['other'] });
    expect(outcome(home, 'tool memory')).toMatch(/^confirm/);
    expect(outcome(home, 'tool vision')).toMatch(/^allow/);
    expect(describeGrant(timed).join()).toContain(words);
    setClock(0);
    expect(outcome(home, 'tool memory')).toMatch(/^allow/);
  });

  test.each([YEAR, -YEAR])('by %d ms stretches no request or consent', (jump) => {
    const { home, decide } = setUp();
    const [pending, consents] = [new PendingStore(home.locations), new ConsentStore(home.locations)];
    decide('write a');
    consents.give('key', { code: 'abcde', by: 'owner' });
    setClock(jump);
    expect([pending.list(), consents.take('key')]).toEqual([[], undefined]);
    setClock(0);
    expect(pending.list()).toHaveLength(1);
  });

  test('does not make rotation drop the newest log', () => {
    const { log } = homeForTest().locations;
    for (const number of [1, 2, 3, 4, 5, 6]) {
      setClock(-number * YEAR);
      appendToLog(log, 'decision', {});
      truncateSync(log, 11 * 2 ** 20);
      appendToLog(log, 'decision', {});
      writeFileSync(rotatedLogs(log).at(-1), String(number));
    }
    expect(rotatedLogs(log).map((file) => readFileSync(file, 'utf8').slice(0, 9))).toEqual(['2', '3', '4', '5', '6']);
  });
});

test.each([
  ['cut short', '{"version":1,"grants":[{"id'],
  ['zeroed', '\0'.repeat(64)],
  ['no text', Buffer.from([0xff, 0xfe, 0x80])],
  ['of another shape', '{"version":2}'],
])('a store that is %s is named, and not written over', (_, damage) => {
  const { home, grant, decide } = setUp();
  const { log, grants } = home.locations;
  const others = ['pending.json', 'trials/aaaaaaaa/trial.json', 'undo/aaaaaaaa/action.json'];
  const files = others.map((name) => join(dirname(log), name));
  home.write(Object.fromEntries(files.map((file) => [file, damage])));

  expect(decide('write a')).toMatchObject({
    verdict: 'confirm',
    reason: expect.stringContaining('pending.json is damaged'),
  });
  expect(new TrialStore(home.locations).list().problems).toEqual([expect.stringContaining('aaaaaaaa cannot be read')]);
  expect(new RecordStore(home.locations).list().problems).toEqual([expect.stringContaining('json cannot be read')]);

  appendFileSync(log, damage);
  expect(decide('read a').verdict).toBe('allow');
  const onUnreadable = vi.fn();
  expect([...readLog(log, onUnreadable)].map(({ decision }) => decision)).toEqual(['confirm', 'allow']);
  expect(onUnreadable).toHaveBeenCalledOnce();

  home.write({ [grants]: damage });
  expect(decide('read a')).toMatchObject({ verdict: 'deny', reason: expect.stringContaining('guard-grants.yaml') });
  expect(grant).toThrow(grants);
  for (const file of [...files, grants]) expect(readFileSync(file)).toEqual(Buffer.from(damage));
});
