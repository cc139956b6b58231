// Reads and writes in folders that others can change at any moment, without following a link.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { GuardError, hasCode } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { withOpen } from '../../core/with-open.ts';
import type { Entry } from './record.ts';

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
const chunk = Buffer.alloc(256 * 1024);

/** A pipe, a socket or a device. */
const SPECIAL = { type: 'special' } as const;
export type Found = Entry | typeof SPECIAL | null;

/** Hands `use` a name for the real path `path` that holds even if a folder above it is then swapped for a link. */
export function pinned<Result>(path: string, use: (name: string) => Result): Result {
  return withOpen(dirname(path), O_RDONLY | O_DIRECTORY, (descriptor) => {
    const folder = `/proc/self/fd/${descriptor}`;
    if (fs.readlinkSync(folder) !== dirname(path))
      throw new GuardError(`${printable(path)} lies behind a symbolic link`);
    return use(`${folder}/${basename(path)}`);
  });
}

/** What is at the real path `path`. With `copy`, that is also made there, from the very bytes that were hashed. */
export function readEntry(path: string, copy?: string): Found {
  return pinned(path, (name): Found => {
    const stats = fs.lstatSync(name, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.isFile()) return withOpen(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, (file) => readFile(file, copy));
    if (stats.isDirectory()) {
      if (copy) pinned(copy, (made) => fs.mkdirSync(made));
      return { type: 'folder' };
    }
    if (!stats.isSymbolicLink()) return SPECIAL;
    const target = fs.readlinkSync(name);
    if (copy) pinned(copy, (made) => fs.symlinkSync(target, made));
    return { type: 'link', target };
  });
}

/** Like `readEntry`, but nothing is there if the way to it is missing, or leads through a file or a link. */
export function entryAt(path: string, copy?: string): Found {
  try {
    return fs.realpathSync.native(dirname(path)) === dirname(path) ? readEntry(path, copy) : null;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) return null;
    throw error;
  }
}

/** A trial's files keep their permissions, but never setuid or setgid. */
function readFile(file: number, copy: string | undefined): Entry {
  const mode = fs.fstatSync(file).mode & 0o777;
  const hash = createHash('sha256');
  let size = 0;
  const pour = (into?: number): void => {
    for (let count = fs.readSync(file, chunk); count > 0; count = fs.readSync(file, chunk)) {
      hash.update(chunk.subarray(0, count));
      if (into !== undefined) fs.writeFileSync(into, chunk.subarray(0, count));
      size += count;
    }
    if (into !== undefined) fs.fchmodSync(into, mode);
  };
  if (copy) pinned(copy, (made) => withOpen(made, 'wx', pour));
  else pour();
  return { type: 'file', sha256: hash.digest('hex'), size, mode };
}
