// For kernels whose Landlock cannot shut out the machine's sockets. A read-only mount does not stop a connection.
import { accessSync, constants, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from '../../core/errors.ts';
import { foldersAbove } from '../../core/paths.ts';

/** A socket, or a folder that holds one. */
interface Outlet {
  readonly path: string;
  readonly isFolder: boolean;
}

const BOUND_PATH = /^(?:\S+ +){7}(\/.*)$/gm;

/**
 * The real paths of the sockets that exist now. Whole folders are listed, because ssh renames its socket after binding
 * it, and a socket handed into a container is not in the kernel's table.
 */
export function hostSockets(): Outlet[] {
  const bound = [...readFileSync('/proc/net/unix', 'utf8').matchAll(BOUND_PATH)].map(([, path = '']) => path);
  const named = new Set([...bound, ...[process.env.SSH_AUTH_SOCK || []].flat()]);
  const folders = new Set([...[...named].map(dirname), '/run']);
  const candidates = new Set([...named, ...[...folders].flatMap((folder) => ifThere(() => socketsIn(folder)))]);
  const found = [...candidates].flatMap((path) => ifThere(() => outletFor(path)));
  return [...new Map(found.map((outlet) => [outlet.path, outlet])).values()];
}

function socketsIn(folder: string): string[] {
  const sockets = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSocket());
  return sockets.map(({ name }) => join(folder, name));
}

/** bubblewrap cannot mount in a folder that it may not list, so such a folder is covered whole. */
function outletFor(name: string): Outlet[] {
  const path = realpathSync.native(name);
  const folders = foldersAbove(path);
  if (!statSync(path).isSocket() || !may(constants.W_OK, path)) return [];
  if (!folders.every((folder) => may(constants.X_OK, folder))) return [];
  const unlisted = folders.findLast((folder) => !may(constants.R_OK, folder));
  return [{ path: unlisted ?? path, isFolder: unlisted !== undefined }];
}

/** In the sandbox, root has only what a file's mode gives it. */
function may(right: number, path: string): boolean {
  if (process.getuid?.() === 0) {
    const { uid, gid, mode } = statSync(path);
    return ((mode >> (uid === 0 ? 6 : process.getgroups?.().includes(gid) ? 3 : 0)) & right) !== 0;
  }
  try {
    accessSync(path, right);
    return true;
  } catch (error) {
    if (hasCode(error, 'EACCES')) return false;
    throw error;
  }
}

function ifThere<T>(find: () => T[]): T[] {
  try {
    return find();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP')) return [];
    throw error;
  }
}
