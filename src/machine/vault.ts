// Moves a file into quarantine and back. The agent can change the file's folder meanwhile, so names are not trusted.
import {
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  futimesSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { GuardError, hasCode } from '../core/errors.ts';
import { FileView } from '../core/file-view.ts';
import { resolvePath } from '../core/paths.ts';
import { HAS_PROC, procLink } from '../core/processes.ts';
import { withOpen } from '../core/with-open.ts';
import type { RecordOf } from './undo/record.ts';

/** Neither follows a link nor waits for a pipe that has taken the file's place. */
export const OPEN_PLAINLY = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const HELD_MODE = 0o400;

export function versionOf({ dev, ino, size, mtimeMs, nlink }: Stats): string {
  return [dev, ino, size, mtimeMs, nlink].join();
}

export function moveIn(path: string, approved: Stats, held: string): void {
  inFolderOf(path, (name) =>
    withOpen(name, OPEN_PLAINLY, (file) => {
      const confirmSame = (): void => {
        if ([fstatSync(file), lstatSync(name)].some((stats) => versionOf(stats) !== versionOf(approved)))
          throw new GuardError(`${path} has changed since the preview, so it was left alone`);
      };
      confirmSame();
      try {
        renameSync(name, held);
      } catch (error) {
        if (!hasCode(error, 'EXDEV')) throw error;
        create(held, readFileSync(file), (copy) => {
          fchmodSync(copy, HELD_MODE);
          confirmSame();
          unlinkSync(name);
        });
        return;
      }
      fchmodSync(file, HELD_MODE);
    }),
  );
}

/** Never overwrites, and leaves the held file for the caller to remove. */
export function copyBack(held: string, { target, mode, uid, gid, modified_ms }: RecordOf<'quarantine'>): void {
  const content = withOpen(held, OPEN_PLAINLY, (file) => readFileSync(file));
  confirmReal(dirname(target));
  mkdirSync(dirname(target), { recursive: true });
  try {
    inFolderOf(target, (name) =>
      create(name, content, (file) => {
        // Only root may hand a file to any owner or group.
        if (process.geteuid?.() === 0 || process.getgroups?.().includes(gid)) fchownSync(file, uid, gid);
        fchmodSync(file, mode);
        futimesSync(file, new Date(), modified_ms / 1000);
      }),
    );
  } catch (error) {
    throw hasCode(error, 'EEXIST') ? new GuardError(`something else is now at ${target}; move it away first`) : error;
  }
}

/** Writes a new file to disk and finishes it, or leaves none. */
function create(path: string, content: Buffer, finish: (file: number) => void): void {
  withOpen(path, 'wx', (file) => {
    try {
      writeFileSync(file, content);
      fsyncSync(file);
      finish(file);
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
  });
}

/** Gives `act` a name for the file that stays in this very folder, even if a link takes the folder's place. */
function inFolderOf(path: string, act: (name: string) => void): void {
  const folder = dirname(path);
  withOpen(folder, constants.O_RDONLY | constants.O_DIRECTORY, (descriptor) => {
    confirmReal(folder, HAS_PROC ? (procLink(process.pid, `fd/${descriptor}`) ?? '') : undefined);
    act(HAS_PROC ? `/proc/self/fd/${descriptor}/${basename(path)}` : path);
  });
}

function confirmReal(folder: string, real: string = resolvePath(folder, new FileView()).real): void {
  if (real !== folder) throw new GuardError(`${folder} now leads to ${real}; put the real folder back first`);
}
