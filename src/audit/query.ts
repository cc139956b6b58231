import { setTimeout } from 'node:timers/promises';
import type { Locations } from '../core/locations.ts';
import type { LogEntry } from './entry.ts';
import { compileFilter, type LogFilter } from './filter.ts';
import { LogReader } from './read.ts';

const POLL_MS = 200;

export interface LogQuery extends LogFilter {
  /** Of the entries that are already there, only the newest so many. */
  readonly limit?: number;
  readonly follow?: boolean;
}

/** The matching entries so far and then, when following, each lot of new ones. Read each lot to its end. */
export async function* queryLog(
  query: LogQuery,
  { log, userHome }: Locations,
  onUnreadable: () => void,
): AsyncGenerator<Iterable<LogEntry>> {
  const matches = compileFilter(query, userHome);
  const reader = new LogReader(log, onUnreadable);
  function* unread(): Generator<LogEntry> {
    for (const entry of reader.entries({ isLastRead: !query.follow })) if (matches(entry)) yield entry;
  }
  try {
    yield query.limit === undefined ? unread() : newest(unread(), query.limit);
    while (query.follow) {
      await setTimeout(POLL_MS);
      yield unread();
    }
  } finally {
    reader.close();
  }
}

function newest(entries: Iterable<LogEntry>, limit: number): LogEntry[] {
  const kept: LogEntry[] = [];
  for (const entry of entries) if (kept.push(entry) > 2 * limit) kept.splice(0, kept.length - limit);
  return kept.slice(Math.max(0, kept.length - limit));
}
