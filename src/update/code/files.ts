import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync, rmdirSync, rmSync, type Stats } from 'node:fs';
import { cp, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode } from '../../core/errors.ts';
import { nameFew, printable } from '../../core/text.ts';

const MOST_NAMES = 20;

/** `a/b/c` gives `a` and `a/b`. */
export function foldersAbove(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** What is at `name` as git sees it, so nothing if it lies behind a link. */
export function entryAt(root: string, name: string): Stats | undefined {
  const stat = (path: string): Stats | undefined => lstatSync(join(root, path), { throwIfNoEntry: false });
  return foldersAbove(name).every((folder) => stat(folder)?.isDirectory()) ? stat(name) : undefined;
}

/** The id that git would give the file's bytes or the link's target, in the same hash as `like`. */
export function blobId(root: string, name: string, like = ''): string | undefined {
  const [entry, path] = [entryAt(root, name), join(root, name)];
  if (!entry?.isFile() && !entry?.isSymbolicLink()) return undefined;
  const bytes = entry.isFile() ? readFileSync(path) : readlinkSync(path, 'buffer');
  const hash = createHash(like.length === 64 ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** Copies a file, link or folder, and returns when a file is on the disk. */
export async function copy(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, verbatimSymlinks: true });
  if (!lstatSync(to).isFile()) return;
  const file = await open(to);
  await file.sync().finally(() => file.close());
}

/** Moves `name` to the same name under `aside`, numbered if an earlier attempt has taken that. */
export async function moveAside(root: string, name: string, aside: string): Promise<void> {
  const from = join(root, name);
  let to = join(aside, name);
  for (let count = 2; lstatSync(to, { throwIfNoEntry: false }); count++) to = `${join(aside, name)}.${count}`;
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  try {
    await rename(from, to);
  } catch (error) {
    if (!hasCode(error, 'EXDEV')) throw error;
    await copy(from, to);
    await rm(from, { recursive: true });
  }
  removeEmptyFolders(root, name);
}

export function remove(root: string, name: string): void {
  rmSync(join(root, name));
  removeEmptyFolders(root, name);
}

/** Python would take an empty folder for a package. */
function removeEmptyFolders(root: string, name: string): void {
  try {
    for (const folder of foldersAbove(name).reverse()) rmdirSync(join(root, folder));
  } catch {
    // The first that holds something stays, with those above it.
  }
}

/** Python trusts bytecode while its source keeps the same size and second, which a quick switch can do. */
export function dropBytecode(root: string, names: readonly string[]): void {
  const caches = names.filter((name) => name.endsWith('.py')).map((name) => join(dirname(name), '__pycache__'));
  for (const cache of new Set(caches)) {
    if (entryAt(root, cache)?.isDirectory()) rmSync(join(root, cache), { recursive: true, force: true });
  }
}

export function nameFiles(names: readonly string[]): string {
  return nameFew(names.map(printable), MOST_NAMES);
}
