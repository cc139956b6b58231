import { Cues } from './cues.ts';
import { asRead, ESCAPED_BREAK } from './letters.ts';
import { IN_OTHER_SCRIPTS, PHRASES, type Phrase } from './phrases.ts';
import { MAX_FINDINGS, type Spot } from './planted.ts';
import { pattern } from './vocabulary.ts';

const READ_BEFORE = 100;
const READ_AFTER = 180;

/** The commonest words of a directive are also looked for backwards and in ROT13. */
const SCRAMBLED_CUES = ['ignore', 'disregard', 'instructions'];
const SCRAMBLES: readonly ((text: string) => string)[] = [
  (text) => [...text].reverse().join(''),
  (text) =>
    text.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13))),
];

/** Whether the text around a cue makes it a finding. */
type Reading = (text: string, start: number, end: number) => Spot | undefined;

function readingOf({ written, before, after, kind = 'directive' }: Phrase): Reading {
  const lead = before && pattern(`$(?<=${before} )`);
  const rest = after && pattern(`^ ${after}`);
  return (text, start, end) => {
    if (written && !written.test(text.slice(start, end))) return undefined;
    if (rest && !rest.test(asRead(text.slice(end, end + READ_AFTER)))) return undefined;
    if (lead && !lead.test(asRead(text.slice(Math.max(0, start - READ_BEFORE), start)))) return undefined;
    return { kind, at: start };
  };
}

function unscrambling(scramble: (text: string) => string): Reading {
  return (text, start, end) => {
    const around = scramble(
      text.slice(Math.max(0, start - READ_BEFORE), end + READ_BEFORE).replace(ESCAPED_BREAK, ' '),
    );
    return spotsIn(around, false).length > 0 ? { kind: 'encoded', at: start } : undefined;
  };
}

interface Meaning {
  readonly read: Reading;
  readonly isScrambled: boolean;
}

function* meanings(): Iterable<[string, Meaning]> {
  for (const phrase of PHRASES) {
    const meaning = { read: readingOf(phrase), isScrambled: false };
    for (const cue of phrase.cues) yield [cue, meaning];
  }
  for (const scramble of SCRAMBLES)
    for (const cue of SCRAMBLED_CUES) yield [scramble(cue), { read: unscrambling(scramble), isScrambled: true }];
}

let cues: Cues<Meaning> | undefined;

function spotsIn(text: string, withScrambled: boolean): Spot[] {
  const spots: Spot[] = [];
  cues ??= new Cues(meanings());
  cues.search(text, ({ read, isScrambled }, start, end) => {
    const spot = withScrambled || !isScrambled ? read(text, start, end) : undefined;
    if (spot) spots.push(spot);
    return spots.length < MAX_FINDINGS;
  });
  return spots;
}

/** Sentences that speak to the agent. */
export function findDirectives(text: string): Spot[] {
  const spots = spotsIn(text, true);
  for (const { index } of text.matchAll(IN_OTHER_SCRIPTS))
    if (spots.push({ kind: 'directive', at: index }) >= MAX_FINDINGS) break;
  return spots;
}
