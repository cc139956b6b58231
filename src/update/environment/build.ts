import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UpdateError } from '../error.ts';
import type { Progress } from '../progress.ts';
import { fill, readdress } from './classic.ts';
import { type Environment, findEnvironment, isManagedRelease } from './find.ts';
import { Installer } from './installer.ts';
import { syncManaged } from './managed.ts';
import type { PackageChange } from './packages.ts';
import { Shelf } from './shelf.ts';
import type { Site } from './site.ts';
import { fingerprintOf } from './tree.ts';

export interface Build {
  readonly old: Environment;
  /** Both are null for a managed release: Hermes's own sync decides, after the switch. */
  readonly installer: Installer | null;
  readonly changes: readonly PackageChange[] | null;
}

/** For a dry run: builds in a temporary folder, so that it finds the conflicts that an update would. */
export async function planEnvironment(site: Site, source: string, progress: Progress): Promise<Build['changes']> {
  const folder = mkdtempSync(join(tmpdir(), 'guard-plan-'));
  try {
    return (await buildIn(() => folder, site, source, progress))?.changes ?? null;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Changes nothing that Hermes uses. `source` is a throwaway export, not needed afterwards. Null: code only. */
export function buildEnvironment(site: Site, source: string, progress: Progress): Promise<Build | null> {
  return buildIn((old) => new Shelf(site, old.folder).scratch(), site, source, progress);
}

/** Call once the code is switched. To undo, restore the record captured before. */
export async function activateEnvironment(site: Site, { old, installer }: Build, progress: Progress): Promise<void> {
  // Either way the new environment is kept now, so that a rollback has nothing to copy.
  if (!installer) {
    progress("Running Hermes's own dependency sync");
    new Shelf(site, (await syncManaged(site, old)).folder).keep();
    return;
  }
  progress('Switching the environment');
  // Before the move: an installer that outlives a killed update must not reach the environment in use.
  await installer.install(['--no-deps', '--editable', '.'], site.repo, 'link the new environment to the repository');
  readdress(installer.venv, old.folder);
  const shelf = new Shelf(site, old.folder);
  shelf.keep(installer.venv);
  shelf.putInPlace(installer.venv, fingerprintOf(old.folder));
}

async function buildIn(
  makeFolder: (old: Environment) => string,
  site: Site,
  source: string,
  progress: Progress,
): Promise<Build | null> {
  const old = findEnvironment(site);
  if (!old) return null;
  if (!existsSync(old.python)) {
    throw new UpdateError(`${old.python} is gone. Install that Python again, or run Hermes's installer.`);
  }
  if (isManagedRelease(source)) return { old, installer: null, changes: null };
  if (old.layout === 'managed') {
    throw new UpdateError(
      'This release is older than the managed layout that the install uses. ' +
        "Roll back to a restore point from before the move, or run that release's installer.",
    );
  }
  const installer = new Installer(site, makeFolder(old));
  return { old, installer, changes: await fill(installer, old, source, progress) };
}
