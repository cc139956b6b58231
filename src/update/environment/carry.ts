import { cpSync, existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { type Package, packageFolders, packagesIn } from './packages.ts';
import { requirementsOf } from './requirements.ts';
import { namesIn, textOf } from './site.ts';

/** Start-up hooks and bytecode, and the remains of interrupted installs. */
const INSTALLERS_OWN = /^(_virtualenv\.|__pycache__$|~)|\.dist-info$/;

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
  for (const file of added.filter(({ name }) => !present.has(name)).flatMap(filesOf)) copy(file, from, to);

  const dependencies = added.flatMap(requirementsOf).filter(({ group }) => group === '');
  return added
    .filter(({ name }) => !dependencies.some((each) => each.name === name))
    .map(({ name, version }) =>
      // Any other name stays exact, or a public package could replace a private one of the same name.
      present.has(name) || declared.includes(name) ? `${name}>=${version.split('+')[0]}` : `${name}==${version}`,
    );
}

/** Copies what no installer recorded: a `.pth` or `sitecustomize.py` made by hand, or an old-style install. */
export function carryLooseFiles(from: string, to: string): void {
  const recorded = [...packagesIn(from).values()].flatMap(filesOf);
  for (const folder of packageFolders(from)) {
    const owned = new Set(recorded.map((file) => relative(folder, file).split('/')[0]));
    const loose = namesIn(folder).filter((name) => !owned.has(name) && !INSTALLERS_OWN.test(name));
    for (const name of loose) copy(join(folder, name), from, to);
  }
}

function filesOf({ info }: Package): string[] {
  // RECORD is CSV: path, hash, size.
  const rows = textOf(join(info, 'RECORD')).matchAll(/^"?(.+?)"?,[^,\n]*,\d*\r?$/gm);
  return [...rows].map(([, listed = '']) => resolve(dirname(info), listed.replaceAll('""', '"')));
}

/** To the same place in the other environment, unless something is there. */
function copy(path: string, from: string, to: string): void {
  const name = relative(from, path);
  if (name.startsWith('../') || !existsSync(path) || existsSync(join(to, name))) return;
  cpSync(path, join(to, name), { recursive: true, verbatimSymlinks: true });
}
