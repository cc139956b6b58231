import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { dropBytecode, nameFiles } from './files.ts';
import type { Git } from './git.ts';
import { clearStaleLocks } from './locks.ts';
import { editsIn, isChurn, obstaclesTo, type Status, statusOf } from './status.ts';
import { differences, treeOf } from './tree.ts';

const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];

interface Switch {
  /** The files that differ between the two commits. */
  readonly changing: readonly string[];
  /** Those of them that npm has rewritten. */
  readonly churn: readonly string[];
}

export async function planSwitch(git: Git, commit: string, allowDirty: boolean): Promise<Switch> {
  const [status, from, to] = await Promise.all([statusOf(git), treeOf(git, 'HEAD'), treeOf(git, commit)]);
  await refuseUnfinished(git, status);

  const edits = editsIn(status);
  if (edits.length > 0 && !allowDirty) {
    throw new UpdateError(
      `There are local changes in ${printable(git.path)}: ${nameFiles(edits)}. ` +
        'Commit or stash them, or keep them with --allow-dirty.',
    );
  }

  const changing = differences(from, to);
  const contested = changing.filter((name) => status.changed.includes(name));
  const churn = contested.filter((name) => isChurn(name) && from.has(name));
  const obstacles = await obstaclesTo([...to.keys()], git, status);
  const overwritten = [...contested.filter((name) => !churn.includes(name)), ...obstacles];
  if (overwritten.length > 0) {
    throw new UpdateError(
      `The release would overwrite your files in ${printable(git.path)}: ${nameFiles(overwritten)}. ` +
        'Move or stash them, and try again.',
    );
  }
  return { changing, churn };
}

export async function switchTo(git: Git, commit: string): Promise<void> {
  await clearStaleLocks(git);
  const { changing, churn } = await planSwitch(git, commit, true);
  if (churn.length > 0) await git.run(['checkout', 'HEAD', '--', ...churn.map((name) => `:(literal)${name}`)]);
  await checkOut(git, ['--no-overwrite-ignore', '--detach', commit], changing);
}

/** Bytecode goes before, so that git can remove emptied packages, and after, in case Hermes ran meanwhile. */
export async function checkOut(git: Git, args: readonly string[], changing: readonly string[]): Promise<void> {
  dropBytecode(git.path, changing);
  await git.run(['checkout', ...args, '--']);
  dropBytecode(git.path, changing);
}

async function refuseUnfinished(git: Git, { hasConflicts }: Status): Promise<void> {
  const folder = await git.run(['rev-parse', '--absolute-git-dir']);
  if (hasConflicts || UNFINISHED.some((name) => existsSync(join(folder, name)))) {
    throw new UpdateError(`A merge or rebase is unfinished in ${printable(git.path)}. Finish or abort it first.`);
  }
}
