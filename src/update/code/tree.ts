import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Git } from './git.ts';

/** The mode and id of each file, by name. Submodules are left out: Guard never touches them. */
export type Tree = ReadonlyMap<string, { readonly mode: string; readonly id: string }>;

export async function treeOf(git: Git, commit: string): Promise<Tree> {
  const entries = await git.list(['ls-tree', '-r', '-z', commit]);
  return new Map(
    entries.flatMap((entry) => {
      const [, mode, id, name] = /^(\d+) blob (\w+)\t(.+)$/s.exec(entry) ?? [];
      return mode && id && name ? [[name, { mode, id }]] : [];
    }),
  );
}

export function differences(a: Tree, b: Tree): string[] {
  const differs = (name: string): boolean =>
    a.get(name)?.id !== b.get(name)?.id || a.get(name)?.mode !== b.get(name)?.mode;
  return [...new Set([...a.keys(), ...b.keys()])].filter(differs);
}

/** Through an index of its own: `git archive` would drop and rewrite files as the attributes say. */
export async function exportTree(git: Git, commit: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const scratch = await mkdtemp(join(tmpdir(), 'guard-index-'));
  const env = { GIT_INDEX_FILE: join(scratch, 'index'), GIT_WORK_TREE: resolve(folder) };
  try {
    await git.run(['read-tree', '--reset', '-u', '--no-sparse-checkout', commit], { env });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
