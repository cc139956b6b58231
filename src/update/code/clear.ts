import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blobId, dropBytecode, entryAt, moveAside, remove } from './files.ts';
import type { Git } from './git.ts';
import type { Tree } from './tree.ts';

export interface RestoreOptions {
  /** The folder that `capture` was given. */
  readonly folder: string;
  /** Where files in the way are moved. It is made only when needed. */
  readonly displaced: string;
  /** When undoing: the commit that the failed step was going to, whose half-written files are cleared away. */
  readonly abandoned: string | null;
}

/** Removes the files that git or the point can give back, and moves the others aside. Returns the names of those. */
export async function clearAway(
  git: Git,
  names: readonly string[],
  known: readonly Tree[],
  { folder, displaced, abandoned }: RestoreOptions,
): Promise<string[]> {
  const root = git.path;
  const own = names.filter((name) => entryAt(root, `${name}/.git`));
  dropBytecode(root, names);
  for (const name of names.filter((each) => entryAt(root, each)?.isDirectory() === false)) {
    const ids = [...new Set(known.flatMap((tree) => tree.get(name)?.id ?? []))];
    const isKnown = [...ids, blobId(folder, name)].some((id) => id && id === blobId(root, name, id));
    if (isKnown || (abandoned && (await isCutShort(git, name, ids, folder)))) remove(root, name);
    else own.push(name);
  }
  // Last, since it may need the space that the removals freed.
  for (const name of own) await moveAside(root, name, displaced);
  return own.sort();
}

/** A full disk leaves the beginnings of files, which take up the space that the undoing needs. */
async function isCutShort(git: Git, name: string, ids: readonly string[], folder: string): Promise<boolean> {
  if (!entryAt(git.path, name)?.isFile()) return false;
  const bytes = readFileSync(join(git.path, name));
  if (bytes.length === 0) return true;
  const wholes = await Promise.all(ids.map((id) => git.blob(id)));
  if (entryAt(folder, name)?.isFile()) wholes.push(readFileSync(join(folder, name)));
  return wholes.some((whole) => whole.subarray(0, bytes.length).equals(bytes));
}
