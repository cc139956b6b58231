import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { type HostHome, type Installation, installations, installationsFile } from '../../../core/guarded-hosts.ts';
import type { Locations } from '../../../core/locations.ts';
import { makePrivateFolder } from '../../../core/private-folder.ts';
import { replaceFile } from '../../../core/replace-file.ts';

const isSame = (a: HostHome, b: HostHome): boolean => a.host === b.host && a.folder === b.folder;

export function recordOf(home: HostHome, locations: Locations): Installation | undefined {
  return installations(locations).find((each) => isSame(each, home));
}

/** The built-in denials cover what is recorded. Without `details`, the installation is forgotten. */
export function record(home: HostHome, locations: Locations, details?: Omit<Installation, keyof HostHome>): void {
  const file = installationsFile(locations);
  const others = installations(locations).filter((each) => !isSame(each, home));
  const hosts = details ? [...others, { ...home, ...details }] : others;
  if (hosts.length === 0) {
    rmSync(file, { force: true });
    return;
  }
  makePrivateFolder(dirname(file));
  replaceFile(file, `${JSON.stringify({ version: 1, hosts }, null, 2)}\n`, { mode: 0o600 });
}
