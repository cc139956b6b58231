// Usage: npm run bench -- [--corpus FILE] [SECTION...]. Commands are judged as text and never run.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { readCorpus } from './corpus.ts';
import type { Figure, Section } from './figure.ts';
import { makePlace } from './place.ts';
import { coldStart } from './sections/cold-start.ts';
import { decisions, roundTrip } from './sections/decisions.ts';
import { falseAlarms } from './sections/false-alarms.ts';
import { limits } from './sections/limits.ts';
import { log } from './sections/log.ts';
import { manyRules } from './sections/many-rules.ts';
import { memory } from './sections/memory.ts';
import { pins } from './sections/pins.ts';
import { rollback } from './sections/rollback.ts';
import { sandbox } from './sections/sandbox.ts';
import { screening } from './sections/screening.ts';
import { search } from './sections/search.ts';

const SECTIONS: Readonly<Record<string, Section>> = {
  decisions,
  plugin: roundTrip,
  cold: coldStart,
  rules: manyRules,
  search,
  screening,
  sandbox,
  memory,
  limits,
  log,
  rollback,
  alarms: falseAlarms,
  pins,
};

function show({ name, value, unit, target }: Figure): void {
  const amount = `${Number(value.toPrecision(3))} ${unit}`;
  const verdict = target ? `${target.isMet ? 'meets' : 'MISSES'} the target: ${target.text}` : '';
  console.log(`  ${name.padEnd(52)}${amount.padEnd(14)}${verdict}`.trimEnd());
}

const { values, positionals } = parseArgs({ options: { corpus: { type: 'string' } }, allowPositionals: true });
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`there is no section "${unknown}"; choose from ${Object.keys(SECTIONS).join(', ')}`);

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const [name, section] of Object.entries(SECTIONS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const place = makePlace();
  try {
    const figures = await section(place, readCorpus(values.corpus, place));
    console.log(name);
    figures.forEach(show);
  } finally {
    place.remove();
  }
}
