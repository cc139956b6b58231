import { closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { hasCode } from '../../core/errors.ts';

/** The agent runs as the same user, so it cannot read such a file either. */
const UNREACHABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG'];

export interface FileStart {
  readonly text: string;
  readonly isWhole: boolean;
}

/** Undefined for all but a regular file: a pipe or a device is never opened, since that could block or drain it. */
export function startOfFile(path: string, maxBytes: number): FileStart | undefined {
  let descriptor: number | undefined;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    return { text: bytes.toString('utf8', 0, readSync(descriptor, bytes)), isWhole: stats.size <= maxBytes };
  } catch (error) {
    if (hasCode(error, ...UNREACHABLE)) return undefined;
    throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
