import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, writeFailure } from './errors.ts';

/** Level by level, because Node's recursive `mkdir` reports a full or read-only disk as a missing folder. */
export function makePrivateFolder(folder: string): void {
  if (existsSync(folder)) return;
  makePrivateFolder(dirname(folder));
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw writeFailure(folder, error);
  }
}
