import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { describe } from './describe.ts';
import { copy, entryAt } from './files.ts';
import type { Git } from './git.ts';
import { clearStaleLocks } from './locks.ts';
import type { CodeRecord } from './record.ts';
import { statusOf } from './status.ts';

const AUTHOR = {
  GIT_AUTHOR_NAME: 'Hermes Guard',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'Hermes Guard',
  GIT_COMMITTER_EMAIL: '',
};

/** Edits are kept as copies outside the repository, where `git push --tags` cannot publish an untracked secret. */
export async function capture(git: Git, id: string, folder: string): Promise<CodeRecord> {
  const [description, status] = await Promise.all([describe(git), statusOf(git), clearStaleLocks(git)]);
  const { commit } = description;
  // A name that ends in a slash is a repository of its own, which a restore leaves alone.
  const names = [...new Set([...status.changed, ...status.untracked])].filter((name) => !name.endsWith('/'));
  const isFile = (name: string): boolean => entryAt(git.path, name)?.isDirectory() === false;
  const saved = names.filter(isFile);
  if (saved.length > 0) await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of saved) await copy(join(git.path, name), join(folder, name));

  // An index with conflicts cannot be stored. The files hold both sides.
  const staged = status.hasStaged && !status.hasConflicts ? await commitIndex(git, commit) : null;
  const tag = `guard/${id}`;
  await git.updateRefs([
    `update refs/tags/${tag} ${commit}`,
    ...(staged ? [`update refs/tags/${tag}-staged ${staged}`] : []),
  ]);
  return { ...description, held_by: tag, staged, saved, deleted: names.filter((name) => !isFile(name)) };
}

export async function forget(git: Git, { commit, held_by, staged }: CodeRecord): Promise<void> {
  if (!held_by) return;
  await clearStaleLocks(git);
  const ref = `refs/tags/${held_by}`;
  if (staged) await git.updateRefs([`delete ${ref}-staged`]);
  if (!(await git.commitOf(ref))) return;
  const holders = await git.list(['for-each-ref', '--format=%(refname)', '--contains', commit]);
  if (holders.some((holder) => holder !== ref)) await git.updateRefs([`delete ${ref}`]);
}

async function commitIndex(git: Git, parent: string): Promise<string> {
  const tree = await git.run(['write-tree']);
  return git.run(['commit-tree', '--no-gpg-sign', '-p', parent, '-m', 'Staged changes', tree], { env: AUTHOR });
}
