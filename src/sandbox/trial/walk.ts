import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import { GuardError } from '../../core/errors.ts';
import { isGitFolder } from './record.ts';

const MAX_ENTRIES = 200_000;
const MAX_GIB = 2;

export interface Visitor {
  /** False passes over the entry and all below it. There are no `stats` if it has gone, or its name is not UTF-8. */
  readonly wants: (path: string, stats: Stats | undefined) => boolean;
  readonly visit: (path: string) => void;
}

/** Goes through a tree, each folder before what it holds, and never into a link or a `.git`. Paths are relative. */
export function walk(top: string, { wants, visit }: Visitor): void {
  let entries = 0;
  let bytes = 0;
  const folders = [''];
  for (const folder of folders) {
    for (const name of readdirSync(join(top, folder)).sort()) {
      if (isGitFolder(name)) continue;
      const path = posix.join(folder, name);
      const stats = name.includes('\ufffd') ? undefined : lstatSync(join(top, path), { throwIfNoEntry: false });
      if (!wants(path, stats)) continue;
      bytes += stats?.size ?? 0;
      if (++entries > MAX_ENTRIES || bytes > MAX_GIB * 2 ** 30)
        throw new GuardError(`the folder is too large for a trial (over ${MAX_ENTRIES} entries or ${MAX_GIB} GiB)`);
      visit(path);
      if (stats?.isDirectory()) folders.push(path);
    }
  }
}
