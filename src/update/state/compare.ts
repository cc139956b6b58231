import { existsSync } from 'node:fs';
import { printable } from '../../core/text.ts';
import { type DatabaseResult, onDatabases } from './databases.ts';
import {
  configDifferences,
  cronDifferences,
  type Differences,
  envDifferences,
  jobIds,
  listed,
  rowDifferences,
} from './differences.ts';
import { contentOf } from './files.ts';
import { placesOf, type SavedFile, type Snapshot } from './record.ts';

const TEXT_DIFFERENCES = { config: configDifferences, env: envDifferences, cron: cronDifferences };

/** What a migration did to the state. Any loss should fail the update. `python` is the new environment's. */
export async function compareState(snapshot: Snapshot, python = snapshot.record.python): Promise<Differences> {
  const all: Differences = { losses: [], changes: [] };
  for (const file of snapshot.record.files) {
    const { live, saved } = placesOf(snapshot, file.path);
    const { losses, changes } =
      file.kind === 'database'
        ? await databaseDifferences(snapshot, file, python)
        : TEXT_DIFFERENCES[file.kind](contentOf(saved), contentOf(live));
    all.losses.push(...losses.map((loss) => printable(`${live} ${loss}.`)));
    all.changes.push(...changes.map((change) => printable(`${live} ${change}.`)));
  }
  return all;
}

async function databaseDifferences(snapshot: Snapshot, file: SavedFile, python: string): Promise<Differences> {
  const { live, saved } = placesOf(snapshot, file.path);
  if (!existsSync(live)) return { losses: ['is gone'], changes: [] };
  const verify = async (path: string): Promise<DatabaseResult> =>
    (await onDatabases(python, 'verify', [[path]]))[0] ?? {};
  const { rows = {}, error } = await verify(live);
  const { losses, changes } = rowDifferences(file.rows ?? {}, rows);
  if (error === undefined) return { losses, changes };
  // Versions of SQLite disagree about what is sound, so the same one must judge the copy from before the update.
  return (await verify(saved)).error === undefined
    ? { losses: [`is damaged: ${error}`], changes }
    : { losses, changes: [...changes, `has a fault that it had before the update: ${error}`] };
}

export interface DataNotes {
  /** What was added since the point: the scope `settings` keeps it, and `everything` drops it. */
  readonly newer: string[];
  /** Reasons to want `everything`: data that is gone, damaged, or in a format that the point's Hermes did not write. */
  readonly doubts: string[];
}

/** How databases and cron jobs differ between a point and a snapshot just taken. */
export function dataNotes(point: Snapshot, now: Snapshot): DataNotes {
  const notes: DataNotes = { newer: [], doubts: [] };
  const files = new Map([...point.record.files, ...now.record.files].map(({ path, kind }) => [path, kind]));
  for (const [path, kind] of files) {
    const note = (list: string[], texts: string[]): void => {
      list.push(...texts.map((text) => printable(`${placesOf(now, path).live} ${text}.`)));
    };
    if (kind === 'cron') {
      const [before = [], after = []] = [point, now].map((snapshot) =>
        jobIds(contentOf(placesOf(snapshot, path).saved)),
      );
      note(
        notes.newer,
        listed(
          'has newer jobs',
          after.filter((id) => !before.includes(id)),
        ),
      );
      note(
        notes.doubts,
        listed(
          'no longer has the jobs',
          before.filter((id) => !after.includes(id)),
        ),
      );
    } else if (kind === 'database') {
      const [before, after] = [point, now].map(({ record }) => record.files.find((file) => file.path === path));
      note(notes.newer, listed('has newer rows in', grownTables(before, after)));
      if (before?.rows) note(notes.doubts, doubtsAbout(before, after));
    }
  }
  return notes;
}

function grownTables(before: SavedFile | undefined, after: SavedFile | undefined): string[] {
  return Object.entries(after?.rows ?? {}).flatMap(([table, count]) => {
    const added = (count ?? 0) - (before?.rows?.[table] ?? 0);
    return added > 0 ? [`${table} (${added})`] : [];
  });
}

function doubtsAbout(before: SavedFile, after: SavedFile | undefined): string[] {
  if (!after?.rows) return [after ? 'is damaged' : 'is gone'];
  const format = before.schema === after.schema ? [] : ['has been migrated since, and an older Hermes may misread it'];
  return [...rowDifferences(before.rows ?? {}, after.rows).losses, ...format];
}
