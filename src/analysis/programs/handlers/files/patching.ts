import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';
import { makesLink, namesInPatch, type PatchedName } from '../patch-headers.ts';

export function patch(run: Invocation): void {
  const [original, given] = run.operands;
  const source = given ?? run.values('--input').at(-1) ?? known('-');
  use(run, 'read', source);
  const text = textOf(run, source);
  if (text === undefined ? !original : makesLink(text))
    run.unknownTarget('write', source.text, 'the files that the patch changes cannot be known beforehand');

  for (const file of original ? [original] : namesInPatch(text ?? '', 'patch').flatMap((name) => stripped(run, name))) {
    use(run, run.has('--output') ? 'read' : 'edit', file);
    if (run.has('--backup')) use(run, 'write', concat([file, known('.orig')]));
  }
}

/** What `-p` leaves of a name. Without it, some versions take the whole name and others its last part. */
function stripped(run: Invocation, { text, hasPrefix }: PatchedName): Arg[] {
  const count = run.values('--strip').at(-1);
  if (count?.known === false)
    run.unknownTarget('write', text, 'the name of a file that the patch changes cannot be worked out');
  const parts = text.split(/\/+/);
  const kept = count ? [parts.slice(Math.max(0, Number(count.text) - (hasPrefix ? 0 : 1)))] : [parts, parts.slice(-1)];
  return kept.map((each) => known(each.join('/')));
}
