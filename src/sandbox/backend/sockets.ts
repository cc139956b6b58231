// For kernels whose Landlock cannot shut out the machine's sockets. A read-only mount does not stop a connection.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from '../../core/errors.ts';

const BOUND_PATH = /^(?:\S+ +){7}(\/.*)$/gm;

/**
 * The real paths of the sockets that exist now. Whole folders are listed, because ssh renames its socket after binding
 * it, and a socket handed into a container is not in the kernel's table.
 */
export function hostSockets(): string[] {
  const bound = [...readFileSync('/proc/net/unix', 'utf8').matchAll(BOUND_PATH)].map(([, path = '']) => path);
  const folders = [...bound, process.env.SSH_AUTH_SOCK].flatMap((path) => (path ? dirname(path) : []));
  return [...new Set([...new Set([...folders, '/run'])].flatMap(socketsIn))];
}

function socketsIn(folder: string): string[] {
  try {
    const real = realpathSync.native(folder);
    const sockets = readdirSync(real, { withFileTypes: true }).filter((entry) => entry.isSocket());
    return sockets.map(({ name }) => join(real, name));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES')) return [];
    throw error;
  }
}
