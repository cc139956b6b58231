import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Watched } from '../../src/core/watched.ts';

test('a held value stays as it was first seen, and is live again after, even if the work throws', () => {
  const folder = mkdtempSync(join(tmpdir(), 'guard-watched-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'file');
  const watched = new Watched((watch) => {
    watch(file);
    return { value: readFileSync(file, 'utf8') };
  });
  const write = (text: string) => {
    writeFileSync(file, text);
    return watched.current;
  };

  expect(write('before')).toBe('before');
  const seen = watched.hold(() => [write('first'), watched.hold(() => write('nested')), write('last')]);
  expect(seen).toEqual(['first', 'first', 'first']);
  expect(watched.current).toBe('last');

  expect(() => watched.hold(() => JSON.parse(write('failing')))).toThrow();
  expect(write('after')).toBe('after');
});
