import { Cues } from './cues.ts';
import { asRead } from './letters.ts';
import { IN_OTHER_SCRIPTS, PHRASES, type Phrase } from './phrases.ts';
import { MAX_FINDINGS, type Spot } from './planted.ts';
import { pattern } from './vocabulary.ts';

const READ_BEFORE = 100;
const READ_AFTER = 160;
/** One of these is in each match of `IN_OTHER_SCRIPTS`, and is quicker to find. */
const OTHER_SCRIPTS = ['指', '提', '命', '무시', 'инструкции', 'указания'];

/** Whether the text around a cue makes it a finding. */
type Reading = (text: string, start: number, end: number) => Spot | undefined;

function readingOf({ written, before, after, kind = 'directive' }: Phrase): Reading {
  const lead = before && pattern(`${before} $`);
  const rest = after && pattern(`^ ${after}`);
  return (text, start, end) => {
    if (written && !written.test(text.slice(start, end))) return undefined;
    if (rest && !rest.test(asRead(following(text, end)))) return undefined;
    if (lead && !lead.test(asRead(text.slice(Math.max(0, start - READ_BEFORE), start)))) return undefined;
    return { kind, at: start };
  };
}

/** Spaces after a cue do not use up what is read of the rest. */
function following(text: string, end: number): string {
  let from = end;
  while (text.startsWith('  ', from)) from++;
  return text.slice(from, from + READ_AFTER);
}

let cues: Cues<Reading> | undefined;

/** Sentences that speak to the agent. */
export function findDirectives(text: string): Spot[] {
  const spots: Spot[] = [];
  cues ??= new Cues(PHRASES.map((phrase) => [phrase.cues, readingOf(phrase)]));
  cues.search(text, (read, start, end) => {
    const spot = read(text, start, end);
    if (spot) spots.push(spot);
    return spots.length < MAX_FINDINGS;
  });
  if (!OTHER_SCRIPTS.some((sign) => text.includes(sign))) return spots;
  for (const { index } of text.matchAll(IN_OTHER_SCRIPTS))
    if (spots.push({ kind: 'directive', at: index }) >= MAX_FINDINGS) break;
  return spots;
}
