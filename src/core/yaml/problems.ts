import { GuardError } from '../errors.ts';
import { clip, printable } from '../text.ts';

/** One thing wrong with a file. The message ends with the likely fix. */
export interface Problem {
  readonly file: string;
  readonly message: string;
  readonly place?: Place | undefined;
}

export interface Place {
  readonly line: number;
  readonly column: number;
  readonly length: number;
  readonly source: string;
}

const MAX_SHOWN = 20;
const MAX_WIDTH = 120;

/** Everything that is wrong with a policy or a grants store, at once. */
export class FileProblems extends GuardError {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const more = problems.length > MAX_SHOWN ? [`…and ${problems.length - MAX_SHOWN} more`] : [];
    super([...problems.slice(0, MAX_SHOWN).map(formatProblem), ...more].join('\n'));
    this.problems = problems;
  }
}

function formatProblem({ file, message, place }: Problem): string {
  if (place === undefined) return printable(`${file}: ${message}`);
  const unseen = place.source.includes('\u00a0') ? ' (this line holds a non-breaking space; retype it)' : '';
  const headline = printable(`${file}:${place.line}:${place.column}: ${message}${unseen}`);
  if (place.column > MAX_WIDTH) return headline;
  const source = clip(printable(place.source.replaceAll('\t', ' ')), MAX_WIDTH);
  const underline = '^'.repeat(Math.max(1, Math.min(place.length, source.length - place.column + 1)));
  return `${headline}\n    ${source}\n    ${' '.repeat(place.column - 1)}${underline}`;
}
