import {
  appendFileSync,
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { hasCode, writeFailure } from '../core/errors.ts';
import { makePrivateFolder } from '../core/private-folder.ts';
import { printableJson } from '../core/text.ts';
import type { LogEntry } from './entry.ts';

const ROTATE_AT_BYTES = 10 * 2 ** 20;
const ROTATED_FILES_KEPT = 5;

/** The log's size after this process's last line. While it holds, the log is known to end in a whole line. */
let sizeLeft = 0;

/** Appends one line. It is a single write to a file opened for appending, so processes do not tear each other's lines. */
export function appendToLog(file: string, event: LogEntry['event'], fields: object): void {
  const line = `${printableJson({ time: new Date().toISOString(), event, ...fields })}\n`;
  try {
    const descriptor = openLog(file);
    try {
      const { size, mode, ino } = fstatSync(descriptor);
      if (mode & 0o077) fchmodSync(descriptor, 0o600);
      const bytes = Buffer.from(size !== sizeLeft && endsMidLine(descriptor, size) ? `\n${line}` : line);
      appendFileSync(descriptor, bytes);
      sizeLeft = size + bytes.length;
      // Another process may have rotated it meanwhile, and a nearly empty file would push a full one out.
      if (size > ROTATE_AT_BYTES && statSync(file, { throwIfNoEntry: false })?.ino === ino) rotate(file);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw writeFailure(`the decision log ${file}`, error);
  }
}

/** A full disk or a power cut can leave half a line, which must not swallow the next one. */
function endsMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last.toString() !== '\n';
}

function openLog(file: string): number {
  try {
    return openSync(file, 'a+', 0o600);
  } catch {
    makePrivateFolder(dirname(file));
    return openSync(file, 'a+', 0o600);
  }
}

/** Each rotated file has a name of its own, so two processes that rotate at once overwrite nothing. */
function rotate(file: string): void {
  const [folder, stem] = [dirname(file), basename(file, '.jsonl')];
  // Names give the order, so a clock that was set back must not put this one first.
  const time = Math.max(Date.now(), ...rotatedLogs(file).map((each) => rotatedAt(each) + 1));
  const stamp = new Date(time).toISOString().replace(/[-:.]/g, '');
  try {
    renameSync(file, join(folder, `${stem}-${stamp}-${process.pid}.jsonl`));
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
  }
  for (const old of rotatedLogs(file).slice(0, -ROTATED_FILES_KEPT)) rmSync(old, { force: true });
}

function rotatedAt(file: string): number {
  const stamp = /.*-(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\d)(\d{3})Z-\d+\.jsonl$/;
  return (stamp.test(file) && Date.parse(file.replace(stamp, '$1-$2-$3:$4:$5.$6Z'))) || 0;
}

/** Oldest first. */
export function rotatedLogs(file: string): string[] {
  const [folder, stem] = [dirname(file), basename(file, '.jsonl')];
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const rotated = names.filter((name) => name.startsWith(`${stem}-`) && name.endsWith('.jsonl'));
  return rotated.sort().map((name) => join(folder, name));
}
