import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../../core/errors.ts';
import { managedFolder } from '../../core/hermes-layout.ts';

/** The install whose environment is meant. */
export interface Site {
  /** The repository's real path. */
  readonly repo: string;
  readonly hermesRoot: string;
  readonly userHome: string;
  /** A folder of this repository's store, for kept environments alone. It is made when needed. */
  readonly shelf: string;
}

/** Where managed Hermes records which of its environments is in use. */
export function factsFile({ repo, hermesRoot }: Site): string {
  return join(managedFolder(hermesRoot, repo), 'facts.json');
}

/** The commands on PATH that may start this install, or another. */
export function launchers({ userHome }: Site): string[] {
  return [join(userHome, '.local/bin'), '/usr/local/bin'].flatMap(commandsIn);
}

export function commandsIn(folder: string): string[] {
  return [join(folder, 'hermes'), join(folder, 'hermes-acp')];
}

/** The definitions of gateway services, which name their interpreter. */
export function services({ userHome }: Site): string[] {
  const folders = [
    join(userHome, '.config/systemd/user'),
    '/etc/systemd/system',
    join(userHome, 'Library/LaunchAgents'),
  ];
  return folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => /^(hermes-gateway.*\.service|ai\.hermes\.gateway.*\.plist)$/.test(name))
      .map((name) => join(folder, name)),
  );
}

/** None for a folder that is not there. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** Empty for a file that is not there. */
export function textOf(file: string): string {
  return unlessMissing(() => readFileSync(file, 'utf8')) ?? '';
}

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}
