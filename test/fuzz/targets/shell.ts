import { parse } from 'unbash';
import { CATALOGUE } from '../../../src/analysis/programs/catalogue/index.ts';
import type { ProgramDescription } from '../../../src/core/program-format.ts';
import type { Home } from '../../support/home.ts';
import { SHOP } from '../../support/shop/tree.ts';
import { assertIsStopped, judgedLine, outcomeOf } from '../checks.ts';
import type { Reader } from '../fuzzer.ts';
import { commandsIn } from '../seeds.ts';

/** A line for each subcommand of a program, and for each of its options. */
function linesFor(start: string, { options, globals, subcommands = {} }: ProgramDescription): string[] {
  const first = (names: string) => names.trim().split(/\s/)[0];
  return [
    `${start} src/app.ts docs`,
    ...Object.keys({ ...options, ...globals }).map((names) => `${start} ${first(names)} README.md src`),
    ...Object.entries(subcommands).flatMap(([names, entry]) =>
      linesFor(`${start} ${first(names)}`, typeof entry === 'string' ? {} : entry),
    ),
  ];
}

export function shell(home: Home): Reader[] {
  home.write({ [home.locations.policy]: `${SHOP['~/.hermes/guard-policy.yaml']}\nchecks: { max_sleep: 30s }\n` });
  const read = (line: string) => {
    const decision = judgedLine(home, line);
    if (decision.verdict === 'allow') {
      if (parse(line).errors?.length) assertIsStopped(decision, 'it is not valid shell');
      // Bash runs the first line, whatever follows.
      assertIsStopped(judgedLine(home, `cat .env\n${line}`), 'it reads .env first');
    }
    return outcomeOf(decision);
  };
  return [
    { name: 'syntax', seeds: commandsIn('test/shell'), read },
    { name: 'programs', seeds: commandsIn('test/programs'), read },
    { name: 'options', seeds: [...CATALOGUE].flatMap(([name, entry]) => linesFor(name, entry)), read },
  ];
}
