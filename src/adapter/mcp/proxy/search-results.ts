// A search is judged on its starting folder, so what it finds in denied places is taken out of its result.
import type { Call } from '../../../core/call.ts';
import type { Judge } from '../../../gate/judge.ts';
import { mention } from './calls.ts';

/** The text without the lines that are a denied path, or start with one as grep's do. */
export function withoutDeniedFinds(judge: Judge, call: Call, text: string): string {
  if (!call.tool.endsWith('__search_files')) return text;
  const isDenied = (line: string): boolean =>
    line.startsWith('/') &&
    judge.check({ ...call, ...mention({ paths: [line, line.split(':', 1)] }) }).verdict === 'deny';
  return text
    .split('\n')
    .filter((line) => !isDenied(line))
    .join('\n');
}
