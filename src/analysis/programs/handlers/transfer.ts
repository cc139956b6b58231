// Copying between this machine and another place: a host, a container or a bucket.
import { basename } from 'node:path';
import { type Tree, WHOLE_TREE } from '../../../core/access.ts';
import { type Arg, concat, guessOf, known, leadOf } from '../../arg.ts';
import { DOWNLOAD } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

/** `host:path`, `container:path` or `scheme://…`. A colon after a slash is part of a local name. */
export function isRemote(arg: Arg): boolean {
  return /^[^/:]+:/.test(leadOf(arg));
}

export interface Transfer {
  /** Set when folders are copied with what they hold. */
  readonly tree?: Tree | undefined;
  /** Whether a folder's contents land in the target itself, and not under the folder's name. */
  readonly spills?: (source: string) => boolean;
  /** What the sources lack is deleted from the target. */
  readonly mirrors?: boolean;
  readonly removesSources?: boolean;
}

/** The last operand is the target. Sending is `publish`; receiving is `edit`. */
export function transfer(run: Invocation, how: Transfer, operands = run.operands): void {
  const [sources, target] = [operands.slice(0, -1), operands.at(-1)];
  if (target === undefined) return;
  run.kinds.add(sources.length === 0 ? 'inspect' : isRemote(target) ? 'publish' : 'edit');
  if (sources.length === 0 && !isRemote(target)) use(run, 'read', target);
  if (how.mirrors && isRemote(target)) run.loses();
  for (const source of sources) {
    if (!isRemote(source) && source.text !== '-') run.file('read', source, { tree: how.tree });
    if (how.removesSources && isRemote(source)) run.loses();
    else if (how.removesSources) use(run, 'destroy', source);
    if (!isRemote(target) && target.text !== '-') receive(run, source, target, how);
  }
}

function receive(run: Invocation, source: Arg, target: Arg, { tree, spills, mirrors }: Transfer): void {
  const path = isRemote(source) ? guessOf(source).replace(/^[^:]*:/, '') : guessOf(source);
  const origin = isRemote(source) ? undefined : run.locate(source);
  const isIntoFolder = target.text.endsWith('/') || run.locate(target)?.type === 'folder';
  const keepsName = !(tree && spills?.(path)) && (isIntoFolder || (spills !== undefined && origin?.type === 'folder'));
  const landing = keepsName ? concat([target, known(basename(path))], '/') : target;
  if (keepsName && isRemote(source) && (!source.known || /[*?[{]/.test(path)))
    run.unknownTarget('write', source.text, 'the names of the files that it fetches cannot be known beforehand');

  // What a remote folder holds is not known, so it may replace anything that is there.
  run.file('write', landing, { tree: tree && (origin ? { ...tree, from: origin.real } : tree) });
  if (mirrors) {
    run.loses(landing);
    run.file('write', landing, { tree: run.has('--delete-excluded') ? WHOLE_TREE : tree });
  }
  if (origin?.type === 'folder') run.leaves(landing, { type: 'copy', of: origin.real });
  else run.leaves(landing, { type: 'file', content: origin ? () => ({ type: 'file', path: origin.real }) : DOWNLOAD });
}
