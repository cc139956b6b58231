import { execFileSync, spawnSync } from 'node:child_process';
import { accessSync, appendFileSync, constants, existsSync, mkdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { type Origin, plainGit } from './copy-source.ts';
import { readEntry } from './files.ts';
import type { Entry } from './record.ts';
import { walk } from './walk.ts';

export interface Copy {
  readonly path: string;
  /** What it held before the run. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly leftOut: string[];
}

const IDENTITY = '[user]\n\tname = Trial\n\temail = trial@localhost\n';

/** Links are copied as links, so one that points at a protected file brings nothing of it along. */
export function makeCopy({ top, mayCopy }: Origin, into: string): Copy {
  const entries = new Map<string, Entry>();
  const leftOut: string[] = [];
  mkdirSync(into);
  walk(top, {
    wants: (path, stats) => {
      const isWanted = stats !== undefined && canCopy(join(top, path), stats) && mayCopy(path);
      if (!isWanted) leftOut.push(path);
      return isWanted;
    },
    visit: (path) => {
      const entry = readEntry(join(top, path), join(into, path));
      if (entry && entry.type !== 'special') entries.set(path, entry);
    },
  });
  if (existsSync(join(top, '.git'))) startRepository(into);
  return { path: into, entries, leftOut };
}

function canCopy(path: string, stats: Stats): boolean {
  if (!stats.isFile() && !stats.isDirectory()) return stats.isSymbolicLink();
  try {
    accessSync(path, constants.R_OK | (stats.isDirectory() ? constants.X_OK : 0));
    return true;
  } catch {
    return false;
  }
}

/** The real history and settings can hold secrets, so the copy gets a repository of its own, with one commit. */
function startRepository(copy: string): void {
  const git = (...args: string[]): string => execFileSync('git', args, plainGit(copy));
  git('init', '--quiet', '--initial-branch=main');
  appendFileSync(join(copy, '.git/config'), IDENTITY);
  // What git will not add stays untracked.
  spawnSync('git', ['add', '--all', '--ignore-errors'], { ...plainGit(copy), stdio: 'ignore' });
  git('-c', 'gc.auto=0', 'commit', '--quiet', '--allow-empty', '--message=Start of the trial');
}
