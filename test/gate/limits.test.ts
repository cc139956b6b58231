// Inputs that once took minutes or gigabytes. The benchmark's `limits` section has their time and memory.

import { expect, onTestFinished, test, vi } from 'vitest';
import { TimedGate } from '../../src/adapter/dispatch/timed-gate.ts';
import { isStopped } from '../../src/gate/decision.ts';
import { neededGrants } from '../../src/gate/next-steps.ts';
import { screenResult } from '../../src/gate/screen-text.ts';
import { Masker } from '../../src/screen/secrets/masker.ts';
import { shopForFile } from '../support/commands.ts';
import { homeForTest, outcome } from '../support/decide.ts';
import { madeUp } from '../support/tokens.ts';

const shop = shopForFile();
const numbered = (count, item, separator = '') =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);

const WORD = 'a'.repeat(1000);
const FOLDER = `${'a'.repeat(99)}/`;

test.each([
  ['a value that doubles', `a=${WORD}; ${'a=$a$a; '.repeat(40)}`, 'confirm'],
  ['a list that doubles', `a=(${WORD}); ${'a+=("${a[@]}"); '.repeat(40)}`, 'confirm'],
  ['parameters that double', `set -- ${WORD}; ${'set -- "$@" "$@"; '.repeat(40)}`, 'confirm'],
  ['a denial before it', `cat .env; a=${WORD}; ${'a+=$a; '.repeat(40)}`, 'deny'],
  ['a value that stays small', `a=${WORD}; ${'a=$a$a; '.repeat(4)} echo $a`, 'allow'],
  ['long braces', `cat ${'a'.repeat(70_000)}{1,2}`, 'confirm'],
  ['nested braces', `cat ${'{a,'.repeat(3000)}${'}'.repeat(3000)}`, 'confirm'],
  ['a long glob', `cat ${'a'.repeat(70_000)}*`, 'confirm'],
  ['open brackets', `echo ${'['.repeat(100_000)}`, 'allow'],
  ['a deep path', `cat ${'a/'.repeat(10_000)}`, 'deny'],
  ['a long folder', `cd ${FOLDER.repeat(140)}; cat ${FOLDER.repeat(30)}`, 'deny'],
  ['a long program name', 'a'.repeat(100_000), 'confirm'],
  ['a long here-document', `cat > a.txt <<END\n${'a line in $HOME\n'.repeat(2000)}END`, 'allow'],
])('%s', (_, command, verdict) => {
  expect(shop.check('terminal', { command }).decision).toBe(verdict);
});

test('an ignore pattern that is too costly to match hides nothing', () => {
  const search = (glob) =>
    shop.check('terminal', { command: `rg --hidden --no-ignore -g '!${glob}.env*' a services/api/../api` });
  const reachesEnv = ({ accesses }) => accesses.some(({ path }) => path?.endsWith('.env.production'));
  expect([search('**/'), search('**/'.repeat(4))].map(reachesEnv)).toEqual([false, true]);
});

test('a command that loses hundreds of files needs one grant for the command', () => {
  const names = numbered(500, (index) => `drafts/${index}`, ' ');
  const stops = shop.judge.check(shop.call('terminal', { command: `rm -r ${names}` })).findings.filter(isStopped);
  const [grant, ...others] = neededGrants(stops, shop.call('terminal'));
  expect([grant.command, grant.path.length, others]).toEqual([[`rm -r ${names}`], 500, []]);
});

test.each([
  ['cronjob', { action: 'create', script: 'a\0.sh' }, 'builtin:malformed-call'],
  ['process', { action: 'submit', data: { toString: 1 } }, 'everyday-commands'],
])('an odd argument of %s is no internal error', (tool, args, rule) => {
  expect(shop.check(tool, args).rule).toBe(rule);
});

test('a result that is too long is withheld', () => {
  expect(() => screenResult(shop.judge, shop.call('read_file'), 'a'.repeat(10_000_001))).toThrow('10000000 characters');
});

test('a long secret is masked, unless it repeats itself and the text does too', () => {
  const mask = (value) => new Masker([{ name: 'KEY', value }]).mask(`${value} `.repeat(20)).findings;
  expect(mask(Array.from({ length: 20 }, (_, seed) => madeUp(30, seed)).join(''))).toHaveLength(20);
  expect(() => mask('E'.repeat(1000))).toThrow('repeats itself');
});

test("a hook denies a call before its host's patience ends", () => {
  const gate = new TimedGate(shop.locations);
  const uptime = vi.spyOn(process, 'uptime').mockReturnValue(0);
  onTestFinished(() => uptime.mockRestore());
  expect(gate.decide(shop.call('terminal', { command: 'ls' })).verdict).toBe('allow');
  uptime.mockReturnValue(30);
  const command = `echo ${'$(('.repeat(100_000)}`;
  expect(gate.decide(shop.call('terminal', { command })).rule).toBe('builtin:too-slow');
});

test('a patch that is too long is refused', () => {
  const patch = `*** Add File: a.txt\n${'+a\n'.repeat(3_400_000)}`;
  expect(shop.check('patch', { mode: 'patch', patch }).reason).toContain('10000000 characters at most');
});

test.each([
  [`rules: ${'['.repeat(100_000)}`, /:1:\d+: this is nested more than 64 deep/],
  [`rules:\n${'- '.repeat(100_000)}`, /:2:\d+: this is nested more than 64 deep/],
  [`programs: {${numbered(5001, (index) => `p${index}`, ',')}}`, /more than 5000 keys/],
  [`a0: &a0 [x]\n${numbered(40, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`)}`, /over 1 MB/],
  [`owners: [&a "a:1"${', *a'.repeat(5001)}]`, /more than 5000 aliases/],
  ['rules: &a { <<: *a }', /:1:17: this alias is inside what it stands for/],
])('a policy past a limit denies everything, and says which (%#)', (policy, message) => {
  const home = homeForTest({ policy });
  expect(outcome(home, 'read README.md')).toBe('deny builtin:broken-policy');
  expect(home.judge.faults()).toEqual([expect.stringMatching(message)]);
});
