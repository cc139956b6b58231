import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FileView } from '../core/file-view.ts';
import { expandHome, type Locations, locate } from '../core/locations.ts';
import { isWithin, resolvePath } from '../core/paths.ts';
import { printable } from '../core/text.ts';
import { Repository } from './code/index.ts';
import type { Site as EnvironmentSite } from './environment/index.ts';
import { UpdateError } from './error.ts';
import { findInstall } from './install/index.ts';
import type { Progress } from './progress.ts';
import { Store } from './store.ts';

export interface SiteOptions {
  readonly repoPath?: string | undefined;
  readonly restoreDir?: string | undefined;
  readonly hermesHome?: string | undefined;
}

/** One install of Hermes, and where its restore points go. */
export interface Site {
  readonly locations: Locations;
  readonly repository: Repository;
  readonly environment: EnvironmentSite;
  readonly store: Store;
  /** In git's own folder, for what must be found whichever restore folder is named. */
  readonly controlFolder: string;
  readonly progress: Progress;
}

/** Refuses an install that Guard cannot update. Changes nothing. */
export function findSite(options: SiteOptions, progress: Progress): Site {
  const locations = locate(options);
  const { hermesRoot, userHome } = locations;
  const { repoPath } = findInstall(locations, options.repoPath);
  const store = new Store(restoreFolder(options.restoreDir, locations, repoPath), repoPath);
  return {
    locations,
    repository: new Repository(repoPath),
    environment: { repo: repoPath, hermesRoot, userHome, shelf: store.environments },
    store,
    controlFolder: join(gitFolder(repoPath), 'guard-update'),
    progress,
  };
}

/** Every profile runs the same checkout, so they share the default. */
function restoreFolder(named: string | undefined, { hermesRoot, userHome }: Locations, repoPath: string): string {
  if (named?.trim() === '') throw new UpdateError('--restore-dir is empty. Name a folder, or leave it out.');
  const folder = resolve(expandHome(named ?? join(hermesRoot, 'guard/restore-points'), userHome));
  const { real, type } = resolvePath(folder, new FileView());
  const refuse = (problem: string): never => {
    throw new UpdateError(`${printable(folder)} ${problem}. Name another folder with --restore-dir.`);
  };
  if (isWithin(real, repoPath)) refuse('is inside the repository, where restore points cannot be kept');
  if (type === 'file') refuse('is a file');
  return folder;
}

/** A linked worktree's `.git` is a file that names the folder. */
function gitFolder(repoPath: string): string {
  const entry = join(repoPath, '.git');
  const named = statSync(entry).isFile() ? /^gitdir: (.*)/.exec(readFileSync(entry, 'utf8'))?.[1] : undefined;
  const folder = resolve(repoPath, named ?? entry);
  if (existsSync(join(folder, 'HEAD'))) return folder;
  throw new UpdateError(`${printable(repoPath)} is not a git repository: its .git is damaged. Check --repo-path.`);
}
