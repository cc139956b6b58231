import { expect, onTestFinished, test } from 'vitest';
import { fuzz } from './fuzzer.ts';
import { openTarget, TARGETS } from './targets.ts';

function failuresAmong(count, readers, hangMs = 10_000) {
  const mutants = fuzz(readers, 1, hangMs);
  return Array.from({ length: count }, () => mutants.next().value).filter(Boolean);
}

test.each(Object.keys(TARGETS))('a short run finds nothing in %s', (name) => {
  const { readers, remove } = openTarget(name);
  onTestFinished(remove);
  expect(readers.filter(({ seeds }) => seeds.length === 0)).toEqual([]);
  expect(failuresAmong(15, readers)).toEqual([]);
});

test('a crash and a hang are both found', () => {
  const reading = (read) => [{ name: 'broken', seeds: ['{}'], read }];
  expect(failuresAmong(10, reading(JSON.parse))[0].message).toContain('SyntaxError');
  expect(
    failuresAmong(
      1,
      reading(() => /^(a+)+b/.test('a'.repeat(99))),
      20,
    )[0].message,
  ).toContain('more than 20 ms');
});
