// Which files are Hermes's state.
import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../../core/errors.ts';
import { FileView } from '../../core/file-view.ts';
import { resolvePath } from '../../core/paths.ts';
import type { StateFile } from './record.ts';

const TEXT_FILES: readonly StateFile[] = [
  { path: 'config.yaml', kind: 'config' },
  { path: '.env', kind: 'env' },
  { path: 'cron/jobs.json', kind: 'cron' },
];

export function homesIn(hermesRoot: string): string[] {
  return ['.', ...entriesOf(hermesRoot, 'profiles').filter((home) => statOf(join(hermesRoot, home))?.isDirectory())];
}

/** The state files that exist in these homes. Databases are found by their ending, as releases keep adding more. */
export function stateFiles(hermesRoot: string, homes: readonly string[]): StateFile[] {
  return homes
    .flatMap((home): StateFile[] => {
      const boards = entriesOf(hermesRoot, join(home, 'kanban/boards'));
      const databases = [home, join(home, 'cron'), join(home, 'gateway'), ...boards]
        .flatMap((folder) => entriesOf(hermesRoot, folder))
        .filter((path) => path.endsWith('.db'));
      return [
        ...TEXT_FILES.map(({ path, kind }) => ({ path: join(home, path), kind })),
        ...databases.map((path): StateFile => ({ path, kind: 'database' })),
      ];
    })
    .filter(({ path }) => statOf(join(hermesRoot, path))?.isFile());
}

export function databasePaths(hermesRoot: string): string[] {
  return stateFiles(hermesRoot, homesIn(hermesRoot))
    .filter(({ kind }) => kind === 'database')
    .map(({ path }) => join(hermesRoot, path));
}

/** Covers a database's write-ahead log too. */
export function stampOf(path: string): string {
  const real = realPathOf(path);
  return [real, `${real}-wal`]
    .map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }))
    .map((stat) => (stat?.size ? `${stat.ino}:${stat.size}:${stat.ctimeNs}` : '-'))
    .join(' ');
}

/** Also of a link whose target is missing, as in the middle of a restore. */
export function realPathOf(path: string): string {
  return resolvePath(path, new FileView()).real;
}

export function contentOf(path: string): Buffer | undefined {
  return statOf(path) && readFileSync(path);
}

function statOf(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

function entriesOf(root: string, folder: string): string[] {
  try {
    return readdirSync(join(root, folder))
      .sort()
      .map((name) => join(folder, name));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}
