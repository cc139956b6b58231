import { spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { compileFilter } from '../../src/audit/filter.ts';
import { LogReader, readLog } from '../../src/audit/read.ts';
import { parseBound } from '../../src/audit/time.ts';
import { Gate } from '../../src/gate/gate.ts';
import { GUARD, makeHome } from '../support/home.ts';
import { approval, decision, logLines } from '../support/log.ts';

const home = makeHome({
  policy: `version: 1
rules:
  - { id: shop, effect: allow, action: [read, write], path: ~/code/shop/**, except: '**/.env' }`,
  files: { '~/.hermes/guard/': '' },
});
afterAll(home.remove);
afterEach(() => vi.unstubAllEnvs());

const gate = new Gate(home.locations);
gate.decide(home.call('read_file', { path: 'src/a.ts' }, { sessionId: 's1' }));
gate.decide(home.call('read_file', { path: '.env' }, { sessionId: 's2', channel: 'telegram', user: '7' }));
gate.decide(home.call('terminal', { command: 'npm install left-pad' }, { sessionId: 's1' }));
appendFileSync(home.locations.log, logLines(approval({ time: '2026-04-17T21:00:00Z' })));
home.guard('grant', '--host', 'example.com', '--session-id', 's3');

function scratchLog() {
  const scratch = makeHome({ files: { '~/.hermes/guard/': '' } });
  onTestFinished(scratch.remove);
  const { log } = scratch.locations;
  return { ...scratch, log, rotated: (stamp) => log.replace('.jsonl', `-${stamp}.jsonl`) };
}
const named = (...rules) => logLines(...rules.map((rule) => decision({ rule })));
const rulesOf = (entries) => Array.from(entries, ({ rule }) => rule);

test.each([
  [{}, 'allow deny confirm approve grant'],
  [{ verdict: ['Deny', '', ' confirm'] }, 'deny confirm'],
  [{ event: ['approve', 'grant'] }, 'approve grant'],
  [{ channel: ['Telegram'] }, 'deny approve'],
  [{ user: ['7'], verdict: ['deny'] }, 'deny'],
  [{ sessionId: ['s1', 's3'] }, 'allow confirm grant'],
  [{ rule: ['shop'] }, 'allow deny'],
  [{ rule: ['shop#except'] }, 'deny'],
  [{ rule: ['grant:*'] }, 'grant'],
  [{ path: ['~/code/shop/src'] }, 'allow'],
  [{ path: ['~/code/shop/sr'] }, ''],
  [{ path: ['**/.env'] }, 'deny'],
  [{ since: '1h' }, 'allow deny confirm grant'],
  [{ since: '2026-04-17T21:00Z', until: '2026-04-18' }, 'approve'],
])('the filter %j keeps: %s', (filter, expected) => {
  const kept = [...readLog(home.locations.log)].filter(compileFilter(filter, home.home));
  expect(kept.map((entry) => entry.decision ?? entry.event).join(' ')).toBe(expected);
});

test.each([
  [{ verdict: ['dney'] }, 'did you mean "deny"?'],
  [{ since: 'lately' }, '--since: expected'],
  [{ until: '2026-02-31' }, '--until: expected'],
  [{ since: '1h', until: '2h' }, 'later than'],
  [{ path: [''] }, '--path: this is empty'],
])('the filter %j is refused', (filter, message) => {
  expect(() => compileFilter(filter, home.home)).toThrow(message);
});

test('times are local, and a date is included whole', () => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  expect(parseBound('since', '2026-04-17')).toBe(Date.parse('2026-04-16T18:30Z'));
  expect(parseBound('until', '2026-04-17')).toBe(Date.parse('2026-04-17T18:30Z') - 1);
  expect(parseBound('since', '2026-04-17 12:00')).toBe(Date.parse('2026-04-17T06:30Z'));
});

test('guard log says who approved what', () => {
  expect(home.guard('log', '--event', 'approve').stdout).toBe(
    '2026-04-17 21:00:00  approve  telegram  git push  [ask]  request k7m2 by telegram:1001 via chat  once grant-1\n',
  );
});

test('guard log takes a relative path, a limit and --json', () => {
  expect(JSON.parse(home.guard('log', '--path', '.env', '--json').stdout).rule).toBe('shop#except');
  expect(home.guard('log', '-n', '1').stdout).toMatch(/^.{21}grant +cli \(s3\) +network example.com .*session\n$/);
});

test.each([[[]], [['--json']]])('agent text cannot steer the terminal: %j', (flags) => {
  const { log, guard } = scratchLog();
  const text = 'a\x1b[2J\n\x9b\u202e';
  writeFileSync(log, logLines(decision({ command: text, rule: text, channel: text, session_id: text })));
  expect(guard('log', ...flags).stdout).toMatch(/^[ -~]+\n$/);
});

test('rotated files come first, and damaged lines are counted', () => {
  const { log, rotated } = scratchLog();
  const long = 'é'.repeat(100_000);
  writeFileSync(rotated(2), `${named(long)}{"time":"20`);
  writeFileSync(rotated(1), `\ufeff${named('a')}\n`.replaceAll('\n', '\r\n'));
  writeFileSync(log, `null\n{"event":"decision"}\n${logLines(decision({ time: 'soon' }))}${named('c').trim()}`);
  const onUnreadable = vi.fn();
  expect(rulesOf(readLog(log, onUnreadable))).toEqual(['a', long, 'c']);
  expect(onUnreadable).toHaveBeenCalledTimes(4);
});

test('no log is an empty log, and one that cannot be read is an error', () => {
  const { log } = scratchLog();
  expect([...readLog(`${log}/../../none/decisions.jsonl`)]).toEqual([]);
  mkdirSync(log);
  expect(() => [...readLog(log)]).toThrow('cannot read the decision log');
});

test('a reader keeps its place through half lines, rotations, deletion and emptying', () => {
  const { log, rotated } = scratchLog();
  const reader = new LogReader(log);
  onTestFinished(() => reader.close());
  writeFileSync(log, named('a') + named('b').slice(0, 30));
  expect(rulesOf(reader.entries())).toEqual(['a']);
  appendFileSync(log, named('b').slice(30));
  renameSync(log, rotated(1));
  writeFileSync(rotated(2), named('c'));
  rmSync(rotated(1));
  writeFileSync(log, named('d', 'e'));
  expect(rulesOf(reader.entries())).toEqual(['b', 'c', 'd', 'e']);
  writeFileSync(log, named('f'));
  expect(rulesOf(reader.entries())).toEqual(['f']);
});

test('--follow prints matching entries as they are logged', async () => {
  const { log, env } = scratchLog();
  writeFileSync(log, named('x1', 'x2'));
  const child = spawn(process.execPath, [GUARD, 'log', '-f', '-n', '1', '--json', '--rule', 'x*'], { env });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  expect(JSON.parse((await lines.next()).value).rule).toBe('x2');
  appendFileSync(log, named('other', 'x3'));
  expect(JSON.parse((await lines.next()).value).rule).toBe('x3');
});
