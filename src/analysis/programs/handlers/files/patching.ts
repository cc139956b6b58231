import { type Arg, concat, known } from '../../../arg.ts';
import { readCodexPatch } from '../../../codex-patch.ts';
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

/** The patch is its operand, or else its input. */
export function applyPatch(run: Invocation): void {
  const [given] = run.operands;
  const text = given ? (given.known ? given.text : undefined) : textOf(run, known('-'));
  if (text === undefined)
    run.unknownTarget('write', given?.text ?? '-', 'the files that the patch changes cannot be known beforehand');
  for (const line of readCodexPatch(text ?? given?.text ?? '')) {
    if (typeof line === 'string') continue;
    const file = known(line.path);
    if (line.operation === 'Update') run.file('patch', file);
    if (line.operation === 'Delete') use(run, 'delete', file);
    else run.file(line.operation === 'Add' ? 'write' : 'read', file);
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
