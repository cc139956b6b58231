import { dirname, join } from 'node:path';
import type { Locations } from '../../core/locations.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';

const CACHES = {
  npm_config_cache: 'npm',
  YARN_CACHE_FOLDER: 'yarn',
  YARN_GLOBAL_FOLDER: 'yarn-berry',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  PRE_COMMIT_HOME: 'pre-commit',
  GOCACHE: 'go-build',
  GOMODCACHE: 'go-modules',
  CARGO_HOME: 'cargo',
  GRADLE_USER_HOME: 'gradle',
  COMPOSER_CACHE_DIR: 'composer',
  CCACHE_DIR: 'ccache',
} as const;

/**
 * A cache holds code, so the user's own stay read-only and each channel has a set for its confined commands. It lies
 * among Guard's files, where no command can put a link in its place.
 */
export function makeCacheFolder({ log }: Locations, channel: string): string {
  const folder = join(dirname(log), 'caches', encodeURIComponent(channel).replace(/^\.|^$/, '%'));
  makePrivateFolder(folder);
  return folder;
}

export function cacheVariables(folder: string): Record<string, string> {
  return Object.fromEntries(Object.entries(CACHES).map(([variable, name]) => [variable, join(folder, name)]));
}
