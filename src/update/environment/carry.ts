import { cpSync, existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { type Package, packagesIn } from './packages.ts';
import { requirementsOf } from './requirements.ts';
import { textOf } from './site.ts';

interface Move {
  readonly from: string;
  readonly to: string;
  /** The packages that the new release has a say in. */
  readonly declared: readonly string[];
}

/**
 * Copies the user's own packages to a new environment, since their source may be private, editable or gone.
 * Returns the requirements that keep the installer from removing or downgrading them.
 */
export function carryPackages(added: readonly Package[], { from, to, declared }: Move): string[] {
  const present = packagesIn(to);
  for (const each of added) if (!present.has(each.name)) copyPackage(each, from, to);

  const dependencies = added.flatMap(requirementsOf).filter(({ group }) => group === '');
  return added
    .filter(({ name }) => !dependencies.some((each) => each.name === name))
    .map(({ name, version }) =>
      // Any other name stays exact, or a public package could replace a private one of the same name.
      present.has(name) || declared.includes(name) ? `${name}>=${version.split('+')[0]}` : `${name}==${version}`,
    );
}

function copyPackage({ info }: Package, from: string, to: string): void {
  // RECORD is CSV: path, hash, size.
  const rows = textOf(join(info, 'RECORD')).matchAll(/^"?(.+?)"?,[^,\n]*,\d*\r?$/gm);
  for (const [, listed = ''] of rows) {
    const name = relative(from, resolve(dirname(info), listed.replaceAll('""', '"')));
    if (name.startsWith('../') || !existsSync(join(from, name))) continue;
    cpSync(join(from, name), join(to, name), { force: false, verbatimSymlinks: true });
  }
}
