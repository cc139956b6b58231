// File moves that lose nothing, wherever they are cut short.

import { chmodSync, closeSync, constants, copyFileSync, existsSync, fsyncSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode } from '../../core/errors.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';

export const NO_SPACE = ['ENOSPC', 'EDQUOT'];

export function flush(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function copyDurably(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  chmodSync(to, 0o600);
  flush(to);
}

/** Returns where the file went: `to`, or next to where it was if it cannot be moved there without copying. */
export function moveAside(path: string, to: string): string {
  try {
    makePrivateFolder(dirname(to));
    return moveToFreeName(path, to);
  } catch (error) {
    if (!hasCode(error, 'EXDEV', ...NO_SPACE)) throw error;
    return moveToFreeName(path, `${path}.displaced`);
  }
}

function moveToFreeName(path: string, wanted: string): string {
  let name = wanted;
  for (let number = 2; existsSync(name); number++) name = `${wanted}.${number}`;
  renameSync(path, name);
  return name;
}
