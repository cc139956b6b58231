import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UpdateError } from '../error.ts';
import { findEnvironment, settingOf } from './find.ts';
import { packagesIn } from './packages.ts';
import type { EnvironmentRecord } from './record.ts';
import { captureSelectors, restoreSelectors } from './selectors.ts';
import { Shelf } from './shelf.ts';
import type { Site } from './site.ts';
import { fingerprintOf } from './tree.ts';

/** Null where there is no environment. Quick when this environment is kept already. */
export function captureEnvironment(site: Site): EnvironmentRecord | null {
  const environment = findEnvironment(site);
  if (!environment) return null;
  const { layout, path, python, folder } = environment;
  return {
    layout,
    folder,
    fingerprint: new Shelf(site, folder).keep(),
    python,
    python_version: settingOf(path, 'version(?:_info)?') ?? 'unknown',
    packages: Object.fromEntries([...packagesIn(path).values()].map(({ name, version }) => [name, version])),
    selectors: captureSelectors(site, environment),
  };
}

/** Throws if the environment is not kept, so that a rollback can refuse before it changes anything. */
export function assertRestorable(site: Site, { folder, fingerprint }: EnvironmentRecord): void {
  const shelf = new Shelf(site, folder);
  if (shelf.has(fingerprint) || currentFingerprint(folder) === fingerprint) return;
  throw new UpdateError(
    `The environment of this restore point is no longer in ${shelf.folder}. Choose another point with --to.`,
  );
}

/** Offline and repeatable. Returns notes for the user. */
export function restoreEnvironment(site: Site, record: EnvironmentRecord): string[] {
  const current = currentFingerprint(record.folder);
  if (current !== record.fingerprint) {
    assertRestorable(site, record);
    const shelf = new Shelf(site, record.folder);
    const ready = shelf.fetch(record.fingerprint);
    // setuptools writes this at each install, and Python would read the other release's version from it.
    rmSync(join(site.repo, 'hermes_agent.egg-info'), { recursive: true, force: true });
    shelf.putInPlace(ready, current);
  }
  const notes = restoreSelectors(site, record.selectors);
  if (existsSync(record.python)) return notes;
  return [...notes, `Python ${record.python_version} is no longer where ${record.python} points. Install it again.`];
}

/** Removes unfinished builds, and the environments that no record names and that are not in use. */
export function pruneEnvironments(site: Site, records: readonly EnvironmentRecord[]): void {
  const homes = [join(site.repo, 'venv'), ...records.map(({ folder }) => folder)];
  const shelves = new Map(homes.map((home) => new Shelf(site, home)).map((shelf) => [shelf.folder, shelf]));
  const named = records.map(({ fingerprint }) => fingerprint);
  const inUse = (): string | undefined => {
    const environment = findEnvironment(site);
    return environment && fingerprintOf(environment.folder);
  };
  for (const shelf of shelves.values()) shelf.prune(named, inUse);
}

function currentFingerprint(folder: string): string | undefined {
  return existsSync(folder) ? fingerprintOf(folder) : undefined;
}
