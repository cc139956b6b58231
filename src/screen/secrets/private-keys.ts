// The rule set knows a key only when it is whole and bare. An agent mostly sees one cut short, or with line numbers.
import type { Span } from './masks.ts';
import { matchesOf } from './matches.ts';

export const PRIVATE_KEY = 'private-key';

const HEADER = /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
/** The letter of `\n` is no part of the line that follows it. */
const RUN = /\\[nrt]|-----(?:END|BEGIN) |([A-Za-z\d+/](?:[A-Za-z\d+/]|\\{1,3}\/){0,16384}={0,2})/g;
const SHORTEST_FULL_LINE = 40;
/** Room for a cipher's headers, or for the file name and line number that a search puts first. */
const LONGEST_GAP = 200;
const BARE_BREAK = /^(?:\s|\\{1,4}[nr])+(?:\d+[|:\t]|[+-])?$/;

/** One span for each line of a key's body. */
export function privateKeyLines(text: string): Span[] {
  const spans: Span[] = [];
  for (const header of matchesOf(HEADER, text)) {
    const bodyStart = header.index + header[0].length;
    let [lastEnd, shortLine]: [number, Span | undefined] = [bodyStart, undefined];
    RUN.lastIndex = bodyStart;
    for (let run = RUN.exec(text); run && run.index - lastEnd <= LONGEST_GAP; run = RUN.exec(text)) {
      if (run[0].startsWith('-----')) break;
      const [, line] = run;
      if (line === undefined) continue;
      const span: Span = { kind: 'shape', name: PRIVATE_KEY, start: run.index, end: RUN.lastIndex };
      if (line.length >= SHORTEST_FULL_LINE && /[A-Z]/.test(line)) {
        spans.push(span);
        [lastEnd, shortLine] = [span.end, undefined];
      } else if (lastEnd > bodyStart && isLastLine(text, lastEnd, span)) shortLine ??= span;
    }
    if (shortLine) spans.push(shortLine);
  }
  return spans;
}

/** Base64 comes in fours, and the line fills all that follows the break. */
function isLastLine(text: string, previousEnd: number, { start, end }: Span): boolean {
  return (end - start) % 4 === 0 && BARE_BREAK.test(text.slice(previousEnd, start)) && !/[|:]/.test(text.charAt(end));
}
