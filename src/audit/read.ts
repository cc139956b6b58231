import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { GuardError, hasCode, messageOf } from '../core/errors.ts';
import { type LogEntry, parseEntry } from './entry.ts';
import { rotatedLogs } from './log.ts';

/** Far above any line that Guard writes. */
const MAX_LINE_LENGTH = 8 * 2 ** 20;

/** Every entry of the rotated files and the current one, oldest first, holding one at a time. */
export function* readLog(file: string, onUnreadable?: () => void): Generator<LogEntry> {
  const reader = new LogReader(file, onUnreadable);
  try {
    yield* reader.entries({ isLastRead: true });
  } finally {
    reader.close();
  }
}

/** Reads a log that is still being written. Files are held open and known by inode, so a rotation loses nothing. */
export class LogReader {
  readonly #file: string;
  readonly #onUnreadable: (() => void) | undefined;
  readonly #cursors = new Map<bigint, Cursor>();

  constructor(file: string, onUnreadable?: () => void) {
    this.#file = file;
    this.#onUnreadable = onUnreadable;
  }

  /** What was added since the last call. Until the last read, a line without its end is left for the next. */
  *entries({ isLastRead = false } = {}): Generator<LogEntry> {
    try {
      this.#openNewFiles();
      for (const [inode, cursor] of this.#cursors) {
        const isDeleted = fstatSync(cursor.descriptor).nlink === 0;
        for (const line of cursor.lines(isLastRead || isDeleted)) {
          const entry = parseEntry(line);
          if (entry) yield entry;
          else if (line.trim() !== '') this.#onUnreadable?.();
        }
        if (isDeleted && this.#cursors.delete(inode)) closeSync(cursor.descriptor);
      }
    } catch (error) {
      throw new GuardError(`cannot read the decision log ${this.#file}: ${messageOf(error)}`);
    }
  }

  close(): void {
    for (const { descriptor } of this.#cursors.values()) closeSync(descriptor);
    this.#cursors.clear();
  }

  #openNewFiles(): void {
    // Opened before the others are listed: if it is rotated meanwhile, it is met twice and not missed.
    const current = openIfThere(this.#file);
    for (const descriptor of [...rotatedLogs(this.#file).map(openIfThere), current]) {
      if (descriptor === undefined) continue;
      const { ino } = fstatSync(descriptor, { bigint: true });
      if (this.#cursors.has(ino)) closeSync(descriptor);
      else this.#cursors.set(ino, new Cursor(descriptor));
    }
  }
}

/** How far one file has been read. */
class Cursor {
  readonly descriptor: number;
  readonly #buffer = Buffer.allocUnsafe(65_536);
  readonly #decoder = new StringDecoder();
  #position = 0;
  #unfinished = '';

  constructor(descriptor: number) {
    this.descriptor = descriptor;
  }

  *lines(isLastRead: boolean): Generator<string> {
    const wasEmptied = fstatSync(this.descriptor).size < this.#position;
    if (wasEmptied) [this.#position, this.#unfinished] = [0, ''];
    for (let size = this.#read(); size > 0; size = this.#read()) {
      const lines = this.#decoder.write(this.#buffer.subarray(0, size)).split('\n');
      lines[0] = this.#unfinished.length > MAX_LINE_LENGTH ? this.#unfinished : this.#unfinished + lines[0];
      this.#unfinished = lines.pop() ?? '';
      yield* lines;
    }
    if (isLastRead) yield this.#unfinished;
  }

  #read(): number {
    const size = readSync(this.descriptor, this.#buffer, { position: this.#position });
    this.#position += size;
    return size;
  }
}

function openIfThere(file: string): number | undefined {
  try {
    return openSync(file, 'r');
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}
