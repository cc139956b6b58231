import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from './site.ts';

export interface Package {
  readonly name: string;
  readonly version: string;
  /** Its `.dist-info` folder. */
  readonly info: string;
}

export type Packages = ReadonlyMap<string, Package>;

export interface PackageChange {
  readonly name: string;
  readonly from: string | null;
  readonly to: string | null;
}

/** The one spelling of a package's or an extra's name. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function packageFolders(venv: string): string[] {
  return namesIn(join(venv, 'lib')).map((python) => join(venv, 'lib', python, 'site-packages'));
}

/** Read from the folder names, so that it is quick and works on an environment that no longer starts. */
export function packagesIn(venv: string): Packages {
  const found = packageFolders(venv).flatMap((folder) =>
    namesIn(folder).flatMap((entry) => {
      const [, name, version] = /^(.+)-([^-]+)\.dist-info$/.exec(entry) ?? [];
      const info = join(folder, entry);
      return name && version && existsSync(join(info, 'METADATA')) ? [{ name: normalName(name), version, info }] : [];
    }),
  );
  return new Map(found.map((each) => [each.name, each]));
}

export function changesBetween(before: Packages, after: Packages): PackageChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((name) => ({ name, from: before.get(name)?.version ?? null, to: after.get(name)?.version ?? null }))
    .filter(({ from, to }) => from !== to);
}
