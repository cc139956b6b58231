import { expect, test } from 'vitest';
import { CATALOGUE, GROUPS } from '../../src/analysis/programs/catalogue/index.ts';
import type { ProgramEntry } from '../../src/analysis/programs/entry.ts';
import { ROLES, splitNames } from '../../src/core/program-format.ts';

const twice = (keys: string[]) => keys.flatMap(splitNames).filter((name, index, all) => all.indexOf(name) < index);

/** Every entry and subcommand, each once, with the first name that leads to it. */
const entries = new Map<ProgramEntry, string>([...CATALOGUE].map(([name, entry]) => [entry, name]));
for (const [entry, name] of entries) {
  for (const [word, inner] of Object.entries(entry.subcommands ?? {}))
    if (typeof inner !== 'string' && !entries.has(inner)) entries.set(inner, `${name} ${splitNames(word)[0]}`);
}

const faults = (find: (entry: ProgramEntry) => string[]) =>
  [...entries].flatMap(([entry, name]) => find(entry).map((fault) => `${name}: ${fault}`));

test('knows at least 200 programs', () => {
  expect(CATALOGUE.size).toBeGreaterThanOrEqual(200);
});

test('defines no program twice', () => {
  expect(twice(GROUPS.flatMap(Object.keys))).toEqual([]);
});

test('gives every operand a role that exists', () => {
  const unknownRoles = (entry: ProgramEntry) =>
    [entry, ...Object.values({ ...entry.options, ...entry.globals })]
      .flatMap((each) => (typeof each === 'string' || !each.operands ? [] : splitNames(each.operands)))
      .filter((slot) => !ROLES.some((role) => slot === role || slot === `${role}...`));
  expect(faults(unknownRoles)).toEqual([]);
});
