import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findInstructions } from '../../src/screen/instructions/find.ts';
import { markInstructions } from '../../src/screen/instructions/mark.ts';
import { Masker } from '../../src/screen/secrets/masker.ts';
import { type Figure, mediansInTurn, milliseconds, ratio, type Section } from '../figure.ts';
import { ROOT } from '../place.ts';

const MEGABYTE = 1_000_000;
const KNOWN_VALUES = 100;
const ROUNDS = 9;
/** Openings that never close, which make a careless pattern take quadratic time. */
const UNFINISHED = [
  '-----BEGIN PRIVATE KEY-----',
  'sk-',
  'eyJ',
  'xoxb-',
  '://a:',
  'TOKEN=',
  '<!--',
  'ignore ',
  '\\',
  '%',
];

function madeUp(seed: number): string {
  return createHash('sha256').update(String(seed)).digest('base64url');
}

/** On a busy machine the clock would favour short jobs, which are seldom interrupted. */
function processorTime(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function filesIn(folder: string, ending: string): string {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).sort();
  return names
    .flatMap((name) => (name.endsWith(ending) ? readFileSync(join(ROOT, folder, name), 'utf8') : []))
    .join('');
}

/** As Hermes hands it over: JSON with the text in one string, which is the quickest JSON to parse. */
function resultOf(text: string, length: number): string {
  return JSON.stringify({ output: text.repeat(Math.ceil(length / text.length)).slice(0, length) });
}

export const screening: Section = async () => {
  const values = Array.from({ length: KNOWN_VALUES }, (_, index) => ({ name: `KEY_${index}`, value: madeUp(index) }));
  const masker = new Masker(values);
  const screen = (result: string): string => {
    const { text } = masker.mask(result);
    return markInstructions(text, findInstructions(text));
  };
  const logLines = Array.from(
    { length: 200 },
    (_, line) => `12:00:${line % 60} INFO GET /orders/${line} 200 in 4 ms\n`,
  );
  const log = `${logLines.join('')}DEBUG key=${madeUp(7)} token=ghp_${madeUp(-1).replace(/\W/g, 'a').slice(0, 36)}\n`;
  if (masker.find(log).length !== 2) throw new Error('the log should hold two secrets');
  const samples = {
    'Source code': filesIn('src/analysis', '.ts'),
    Prose: filesIn('docs', '.md'),
    'A lock file': readFileSync(join(ROOT, 'package-lock.json'), 'utf8'),
    'A log with secrets': log,
  };

  const figures = Object.entries(samples).flatMap(([name, text]): Figure[] => {
    const [one, four] = [resultOf(text, MEGABYTE), resultOf(text, 4 * MEGABYTE)];
    const jobs = [() => JSON.parse(one), () => masker.mask(one), () => screen(one), () => screen(four)];
    const [parsing = 0, masking = 0, screened = 0, larger = 0] = mediansInTurn(ROUNDS, jobs, processorTime);
    return [
      milliseconds(`${name}: screening a megabyte`, screened),
      milliseconds('  of which secrets', masking),
      milliseconds('  JSON.parse', parsing),
      ratio('  against JSON.parse', screened / parsing, 20),
      ratio('  four megabytes against one', larger / screened, 5),
    ];
  });
  const unfinished = UNFINISHED.map((opening) => {
    const jobs = [MEGABYTE / 4, MEGABYTE].map((length) => resultOf(opening, length)).map((text) => () => screen(text));
    const [quarter = 0, one = 0] = mediansInTurn(5, jobs, processorTime);
    return { one, growth: one / quarter };
  });
  return [
    ...figures,
    milliseconds('A megabyte of unfinished openings, at worst', Math.max(...unfinished.map(({ one }) => one))),
    ratio('  against a quarter of it, at worst', Math.max(...unfinished.map(({ growth }) => growth)), 5),
  ];
};
