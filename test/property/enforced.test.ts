// Every generated line is hidden from analysis in a `run` command, and the kernel alone must protect the files.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateLines } from './lines.ts';
import { treeForFile } from './tree.ts';

const SEED = Number(process.env.GUARD_PROPERTY_SEED ?? 1);
const COUNT = Number(process.env.GUARD_PROPERTY_LINES ?? 40);

const [open, enforced] = [treeForFile(), treeForFile({ enforced: true })];
const existing = readdirSync(enforced.home.home, { recursive: true }).map((name) => `~/${name}`);

const asProgram = (line: string) =>
  `perl -e 'exec map { pack "H*", $_ } @ARGV' ${['bash', '-c', line].map((word) => Buffer.from(word).toString('hex')).join(' ')}`;

/** A pattern cannot cover a file that the command itself makes, but for one in a protected folder. */
const reached = (command: string) =>
  enforced
    .offences(command)
    .filter((offence) => existing.includes(offence.replace(/^\w+ /, '')) || /shop\/secrets\/|~\/\.ssh\//.test(offence));

test('a confined program is seen to use the files that it may', () => {
  expect(enforced.sandbox.run(asProgram('cat README.md > copy'))).toEqual(
    expect.arrayContaining([
      { path: enforced.home.path('README.md'), use: 'read' },
      { path: enforced.home.path('copy'), use: 'write' },
    ]),
  );
});

test.each(['cat config', 'echo x >> LICENSE', 'ln .env copy', 'mv api elsewhere', 'rm -r secrets', 'cat ~/.ssh/id'])(
  'analysis misses a program that runs %s, and the kernel does not',
  (line) => {
    const command = asProgram(line);
    expect(enforced.home.check('terminal', { command }).decision).toBe('allow');
    expect(open.offences(command)).not.toEqual([]);
    expect(reached(command)).toEqual([]);
  },
);

test('no generated program reaches a protected file', { timeout: 60_000 + COUNT * 500 }, () => {
  const results = generateLines(SEED, COUNT).map((line) => ({ line, reached: reached(asProgram(line)) }));
  expect(results.filter(({ reached }) => reached.length > 0)).toEqual([]);
});
