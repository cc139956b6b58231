// The JSON files of an update. They outlive a power cut whole or not at all.

import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, fsyncSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as v from 'valibot';
import { hasCode, messageOf } from '../core/errors.ts';
import { makePrivateFolder } from '../core/private-folder.ts';
import { replaceFile } from '../core/replace-file.ts';
import { UpdateError } from './error.ts';

/** Sorted; none where there is no such folder. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

/** Makes the folder's new, renamed and removed entries durable. */
export function flushFolder(folder: string): void {
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** One flush of the file system that holds the path, in place of one for each of thousands of files. */
export function flushFileSystem(path: string): void {
  spawnSync('sync', ['-f', path], { stdio: 'ignore', timeout: 300_000 });
}

export function writeRecord(file: string, record: unknown): void {
  makePrivateFolder(dirname(file));
  replaceFile(file, `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600 });
  flushFolder(dirname(file));
}

/** Undefined where there is no such file. */
export function readRecord<Shape>(file: string, schema: v.GenericSchema<unknown, Shape>): Shape | undefined {
  try {
    return v.parse(schema, JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    const key = v.isValiError(error) ? v.getDotPath(error.issues[0]) : null;
    throw new UpdateError(`${file} is damaged (${key ? `${key}: ` : ''}${messageOf(error)})`);
  }
}
