// Not `write-file-atomic`: it takes a short write for a whole one, so a disk that fills up would cut the file short.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hasCode, writeFailure } from './errors.ts';

interface Options {
  /** By default, that of the file that is replaced. */
  readonly mode?: number;
  /** False saves the wait for the disk, but a power cut may then leave the file empty. */
  readonly fsync?: boolean;
}

/** Writes all of the content in one step, or leaves the file as it was. Its owner stays, and a link stays a link. */
export function replaceFile(path: string, content: string | Uint8Array, options: Options = {}): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    const file = old ? realpathSync(path) : path;
    const copy = `${file}.${process.pid}${Math.floor(Math.random() * 1e6)}`;
    try {
      writeNew(copy, content, old, options);
      renameSync(copy, file);
    } catch (error) {
      rmSync(copy, { force: true });
      throw error;
    }
  } catch (error) {
    throw writeFailure(path, error);
  }
}

function writeNew(file: string, content: string | Uint8Array, old: Stats | undefined, options: Options): void {
  const { mode = old?.mode, fsync = true } = options;
  const descriptor = openSync(file, 'wx', mode);
  try {
    writeFileSync(descriptor, content);
    if (old) ifPermitted(() => fchownSync(descriptor, old.uid, old.gid));
    if (mode !== undefined) ifPermitted(() => fchmodSync(descriptor, mode));
    if (fsync) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function ifPermitted(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!hasCode(error, 'EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP')) throw error;
  }
}
