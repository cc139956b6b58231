import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { clearAway, type RestoreOptions } from './clear.ts';
import { copy, entryAt, moveAside, nameFiles, remove } from './files.ts';
import type { Git } from './git.ts';
import { clearStaleLocks } from './locks.ts';
import type { CodeRecord } from './record.ts';
import { obstaclesTo, statusOf } from './status.ts';
import { checkOut } from './switch.ts';
import { differences, type Tree, treeOf } from './tree.ts';

export interface Restored {
  /** Names in the repository, now under `displaced`. */
  readonly displaced: readonly string[];
  /** Sentences for the user, such as that the branch has moved on. */
  readonly notes: readonly string[];
}

export async function checkRestore(git: Git, { commit, staged, saved }: CodeRecord, folder: string): Promise<void> {
  for (const needed of staged ? [commit, staged] : [commit]) {
    if (await git.hasFilesOf(needed).catch(() => false)) continue;
    throw new UpdateError(
      `Commit ${needed} is not wholly in ${printable(git.path)}. Fetch it, or choose another restore point.`,
    );
  }
  const lost = saved.filter((name) => !entryAt(folder, name));
  if (lost.length > 0) {
    throw new UpdateError(`The restore point has lost its copy of ${nameFiles(lost)}. Choose another one.`);
  }
}

/** Each step looks only at what is on disk now, so it makes no difference where an earlier run stopped. */
export async function restore(git: Git, record: CodeRecord, options: RestoreOptions): Promise<Restored> {
  const { commit, branch, saved } = record;
  await Promise.all([checkRestore(git, record, options.folder), clearStaleLocks(git)]);
  const [status, current, target, abandoned, tip] = await Promise.all([
    statusOf(git),
    treeOf(git, 'HEAD'),
    treeOf(git, commit),
    options.abandoned ? treeOf(git, options.abandoned) : (new Map() as Tree),
    branch === null ? undefined : git.commitOf(`refs/heads/${branch}`),
  ]);

  // Git would not write these again once they are out of the way.
  const skipped = status.hidden.filter((name) => !saved.includes(name));
  if (skipped.length > 0) await git.run(['update-index', '--no-skip-worktree', '--', ...skipped]);

  const leftovers = [...abandoned.keys()].filter((name) => !current.has(name));
  const obstacles = await obstaclesTo([...target.keys(), ...saved], git, status);
  const inTheWay = [...new Set([...status.changed, ...leftovers, ...obstacles])];
  const displaced = await clearAway(git, inTheWay, [current, target, abandoned], options);

  const isBranchFree = branch !== null && (tip ?? commit) === commit;
  const where = isBranchFree ? ['--no-track', '-B', branch] : ['--detach'];
  await checkOut(git, ['--force', ...where, commit], [...differences(current, target), ...saved, ...record.deleted]);
  await redoEdits(git, record, options);
  return { displaced, notes: branch === null || isBranchFree ? [] : [movedBranch(branch)] };
}

async function redoEdits(git: Git, { staged, saved, deleted }: CodeRecord, options: RestoreOptions): Promise<void> {
  if (staged) await git.run(['read-tree', '--reset', staged]);
  for (const name of deleted) if (entryAt(git.path, name)?.isDirectory() === false) remove(git.path, name);
  for (const name of saved) {
    if (entryAt(git.path, name)?.isDirectory()) await moveAside(git.path, name, options.displaced);
    rmSync(join(git.path, name), { force: true });
    await copy(join(options.folder, name), join(git.path, name));
  }
}

function movedBranch(branch: string): string {
  return `The branch ${printable(branch)} has moved since, so it was left where it is and HEAD is detached.`;
}
