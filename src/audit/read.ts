import { closeSync, openSync } from 'node:fs';
import { GuardError, hasCode, messageOf } from '../core/errors.ts';
import { linesOf } from '../core/lines.ts';
import { type LogEntry, parseEntry } from './entry.ts';
import { rotatedLogs } from './log.ts';

/** Every entry of the rotated files and the current one, oldest first, holding one at a time. */
export function* readLog(file: string, onUnreadable?: () => void): Generator<LogEntry> {
  for (const each of [...rotatedLogs(file), file]) {
    const descriptor = openIfThere(each);
    if (descriptor === undefined) continue;
    try {
      for (const line of linesOf(descriptor)) {
        const entry = parseEntry(line);
        if (entry) yield entry;
        else if (line.trim() !== '') onUnreadable?.();
      }
    } finally {
      closeSync(descriptor);
    }
  }
}

function openIfThere(file: string): number | undefined {
  try {
    return openSync(file, 'r');
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw new GuardError(`cannot read the decision log ${file}: ${messageOf(error)}`);
  }
}
