import { type Arg, concat } from '../../arg.ts';
import { sourceOfStream } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';

/** Another machine or a container may share files with this one, so denials hold for what runs there. */
const ELSEWHERE = { cwd: undefined, denialsOnly: true } as const;

export function startElsewhere(run: Invocation, words: readonly Arg[]): void {
  run.isExact = true;
  run.start(words, ELSEWHERE);
}

export function startShellElsewhere(run: Invocation, words: readonly Arg[]): void {
  run.isExact = true;
  run.startShell(concat(words, ' '), ELSEWHERE);
}

/** As much of its input as is known. */
export function inputText(run: Invocation): string {
  return sourceOfStream(run.context.stdin, run.survey).text ?? '';
}
