import { type Tree, WHOLE_TREE } from '../../../../core/access.ts';
import type { Arg } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { inside } from '../files/placements.ts';

/** A member such as `link/file` is written through a link that is already there. */
const ANYTHING_BELOW: Tree = { ...WHOLE_TREE, followsLinks: true };

/** The names in an archive are not known, so unless the call spells them out, any file in the folder may be replaced. */
export function extractInto(run: Invocation, folder: Arg, members: readonly Arg[] = []): void {
  run.edits();
  const areSpelt = members.length > 0 && members.every((member) => member.known && !/[*?[\\]|\.\./.test(member.text));
  for (const target of areSpelt ? members.map((member) => inside(folder, member)) : [folder])
    run.file('write', target, { tree: ANYTHING_BELOW });
}

export function extractAnywhere(run: Invocation, option: string): void {
  run.unknownTarget('write', option, 'the archive decides where its files go, and that cannot be known beforehand');
}
