import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expandHome, type Locations } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { otherInstaller, packageManager, stampedInstaller, traces } from './others.ts';

/** `classic` keeps a venv in the repository. `managed`, from Hermes 0.22 on, looks after its own environments. */
export type Layout = 'classic' | 'managed';

export interface Install {
  /** The real path of the git checkout. */
  readonly repoPath: string;
  /** Of the files that are checked out now. */
  readonly layout: Layout;
}

/** The file that only managed commits have. */
export const MANAGED_MARKER = 'pm/lock.json';
/** Where the installer puts Hermes when root runs it on Linux. */
const SYSTEM_INSTALL = '/usr/local/lib/hermes-agent';

/** The checkout at `repoPath`, or else where Hermes's installer lays it. Any other kind of install is refused. */
export function findInstall(locations: Locations, repoPath?: string, env: NodeJS.ProcessEnv = process.env): Install {
  const named = repoPath ?? (env.HERMES_INSTALL_DIR || undefined);
  if (named?.trim() === '') throw new UpdateError('The path of the repository is empty. Name the checkout of Hermes.');
  const places = named ? [resolve(expandHome(named, locations.userHome))] : usualPlaces(locations);
  const folder = places.find((place) => existsSync(join(place, '.git')));

  const refusal =
    packageManager(locations, env) ??
    (folder ? stampedInstaller(folder) : otherInstaller(named ? places : [...places, ...traces(locations, env)]));
  if (refusal) throw new UpdateError(refusal);
  if (!folder) {
    const looked = printable(places.join(' or '));
    throw new UpdateError(`There is no git repository at ${looked}. Name the checkout of Hermes with --repo-path.`);
  }
  return { repoPath: realpathSync(folder), layout: layoutOf(folder) };
}

export function layoutOf(folder: string): Layout {
  return existsSync(join(folder, MANAGED_MARKER)) ? 'managed' : 'classic';
}

function usualPlaces({ hermesHome, hermesRoot }: Locations): string[] {
  const own = [...new Set([hermesRoot, hermesHome])].map((home) => join(home, 'hermes-agent'));
  return process.platform === 'linux' && process.getuid?.() === 0 ? [...own, SYSTEM_INSTALL] : own;
}
