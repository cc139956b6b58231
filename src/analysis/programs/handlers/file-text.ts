import type { Arg } from '../../arg.ts';
import { readStart } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { contentOf } from './printing.ts';

const MAX_BYTES = 512 * 1024;

/**
 * All the text of a script, a patch or a list of names, as the program will find it; `-` is its input. Undefined when
 * that cannot be known.
 */
export function textOf(run: Invocation, file: Arg): string | undefined {
  const isInput = file.known && (file.text === '-' || file.text === '/dev/stdin');
  const content = (isInput ? run.context.stdin : contentOf(run, file))();
  if (content.type === 'text') return content.value.known ? content.value.text : undefined;
  if (content.type !== 'file') return undefined;

  const { survey } = run;
  const written = survey.planned.written(content.path)?.();
  if (written?.type === 'text') return written.value.known ? written.value.text : undefined;
  const isReadable = !survey.isDisturbed(content.path) && (survey.disk.stat(content.path)?.size ?? 0) <= MAX_BYTES;
  return isReadable ? readStart(content.path, survey) : undefined;
}
