import { isAbsolute, join } from 'node:path';
import * as v from 'valibot';

const PathInRoot = v.pipe(
  v.string(),
  v.check((path) => !isAbsolute(path) && !path.split('/').includes('..'), 'a path inside the Hermes home'),
);

/** The rows in each table, or null for a table that cannot be read. */
export const RowCounts = v.record(v.string(), v.nullable(v.number()));
export type RowCounts = v.InferOutput<typeof RowCounts>;

const SavedFile = v.object({
  path: PathInRoot,
  kind: v.picklist(['config', 'env', 'cron', 'database']),
  /** Differs once the live file has been written. */
  stamp: v.string(),
  /** Of a database that could be read: its row counts and a digest of its schema. */
  rows: v.optional(RowCounts),
  schema: v.optional(v.string()),
});
export type SavedFile = v.InferOutput<typeof SavedFile>;
export type StateFile = Pick<SavedFile, 'path' | 'kind'>;

export const StateRecord = v.object({
  hermes_root: v.string(),
  /** Each profile's home; `.` is the default profile. */
  homes: v.array(PathInRoot),
  /** The interpreter behind Hermes's environment, which still runs when that is half switched. */
  python: v.string(),
  files: v.array(SavedFile),
});
export type StateRecord = v.InferOutput<typeof StateRecord>;

export interface Snapshot {
  readonly record: StateRecord;
  /** The folder that holds the copies. */
  readonly folder: string;
}

/**
 * - `undo`: for an operation that did not finish. Everything goes back, but for what was plainly added in use since.
 * - `settings`: config, and what the update changed in .env. Databases and cron jobs stay.
 * - `everything`: databases and cron jobs too. This drops newer chats, so it needs the user's explicit flag.
 */
export type RestoreScope = 'undo' | 'settings' | 'everything';

/** Where a file is, where its copy is, and where it is kept as the operation after the snapshot left it. */
export function placesOf({ record, folder }: Snapshot, path: string): Record<'live' | 'saved' | 'sealed', string> {
  return {
    live: join(record.hermes_root, path),
    saved: join(folder, 'saved', path),
    sealed: join(folder, 'sealed', path),
  };
}
