// What no program can start without, on a channel that may read only what the policy names.
import { basename, dirname } from 'node:path';
import { searchPath } from '../../core/locations.ts';
import { isWithin } from '../../core/paths.ts';

export const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/nix/store', '/System'];

export function isLeftToBackend(path: string): boolean {
  return isWithin(path, '/proc') || isWithin(path, '/dev');
}

/** The system, and the programs on PATH with the libraries beside them. `resolv.conf` is often a link into `/run`. */
export function runtimePaths(env: NodeJS.ProcessEnv, userHome: string): string[] {
  const programs = searchPath(env).filter((folder) => /^(?:s?bin|shims)$/.test(basename(folder)));
  const libraries = programs.flatMap((folder) => {
    const prefix = dirname(folder);
    if (isWithin(userHome, prefix)) return [];
    // A version manager's shims lead anywhere in its folder.
    return basename(folder) === 'shims' ? [prefix] : [`${prefix}/lib`, `${prefix}/pyvenv.cfg`];
  });
  return [...new Set([...SYSTEM_FOLDERS, '/etc/resolv.conf', ...programs, ...libraries])];
}
