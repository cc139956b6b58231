import { type Arg, known } from '../../arg.ts';
import { quoteStart } from '../../source-text.ts';
import { itemsOf, OPAQUE, type Stream } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { contentOf } from './printing.ts';

const MAX_BYTES = 512 * 1024;

/**
 * All the text of a script, a patch or a list of names, as the program will find it; `-` is its input. Undefined when
 * that cannot be known.
 */
export function textOf(run: Invocation, file: Arg): string | undefined {
  const content = streamOf(run, file)();
  if (content.type === 'text') return content.value.known ? content.value.text : undefined;
  if (content.type !== 'file') return undefined;

  const { survey } = run;
  const written = survey.planned.written(content.path)?.();
  if (written?.type === 'text' && written.value.known) {
    // The line might skip that write or alter the file afterwards. As with a script, no more can be promised.
    run.kinds.add('run');
    return written.value.text;
  }
  const isReadable =
    !written && !survey.isDisturbed(content.path) && (survey.disk.stat(content.path)?.size ?? 0) <= MAX_BYTES;
  return isReadable ? quoteStart(content.path, survey) : undefined;
}

/** The names that a list gives, one to a line or, with `byNul`, between NULs. If they cannot be known, it says so. */
export function namesIn(run: Invocation, list: Arg, byNul = false): Arg[] {
  const separator = byNul ? '\0' : '\n';
  const text = textOf(run, list);
  const names = text?.split(separator).map(known) ?? itemsOf(streamOf(run, list)(), separator);
  if (names === undefined)
    run.unknownTarget('read', list.text, 'the files that its list names cannot be known beforehand');
  return names?.filter((name) => name.text !== '') ?? [];
}

/** For `--files0-from`. */
export function readListed(run: Invocation): void {
  for (const list of run.values('--files0-from')) {
    run.output = OPAQUE;
    for (const name of namesIn(run, list, true)) run.file('read', name);
  }
}

function streamOf(run: Invocation, file: Arg): Stream {
  const isInput = file.known && (file.text === '-' || file.text === '/dev/stdin');
  return isInput ? run.context.stdin : contentOf(run, file);
}
