// The copy of the plugin in a Hermes home.

import {
  cpSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import manifest from '../../../../package.json' with { type: 'json' };
import { GuardError } from '../../../core/errors.ts';
import type { Locations } from '../../../core/locations.ts';
import { makePrivateFolder } from '../../../core/private-folder.ts';
import { readJson } from '../../../core/read-json.ts';

const RUNTIME_FILE = 'runtime.json';

/** Tells the plugin which Node to start, and which folders hold the `guard` command, to keep the agent out of them. */
const Runtime = v.object({ node: v.string(), version: v.string(), protect: v.array(v.string()) });
type Runtime = v.InferOutput<typeof Runtime>;

export interface FolderChange {
  readonly changed: boolean;
  /** Where a folder that Guard did not write, such as the Python alpha, was put. */
  readonly setAside?: string | undefined;
}

export function installedRuntime(plugin: string): Runtime | undefined {
  return readJson(join(plugin, RUNTIME_FILE), Runtime);
}

/** Whether the installed copy has the same files as the one that ships in `dist`. */
export function matchesShipped(plugin: string, dist: string): boolean {
  return existsSync(plugin) && isDeepStrictEqual(codeIn(plugin), codeIn(shipped(dist)));
}

export function installPlugin(locations: Locations, dist: string): FolderChange {
  const { plugin } = locations;
  const runtime: Runtime = { node: process.execPath, version: manifest.version, protect: [dist] };
  const present = lstatSync(plugin, { throwIfNoEntry: false });
  if (present?.isDirectory() && isDeepStrictEqual(installedRuntime(plugin), runtime) && matchesShipped(plugin, dist)) {
    return { changed: false };
  }

  makePrivateFolder(dirname(plugin));
  const staging = mkdtempSync(join(dirname(plugin), '.hermes_guard-'));
  // Hermes looks two levels deep for plugins. At three, it never loads what an interrupted install leaves.
  const [fresh, old] = [join(staging, 'swap', 'new'), join(staging, 'swap', 'old')];
  try {
    cpSync(shipped(dist), fresh, { recursive: true, filter: (path) => !path.endsWith('__pycache__') });
    writeFileSync(join(fresh, RUNTIME_FILE), `${JSON.stringify(runtime, null, 2)}\n`);
    const setAside = keepIfForeign(locations);
    if (present) renameSync(plugin, old);
    renameSync(fresh, plugin);
    return { changed: true, setAside };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Of a link, only the link goes. */
export function uninstallPlugin(locations: Locations): FolderChange {
  if (!lstatSync(locations.plugin, { throwIfNoEntry: false })) return { changed: false };
  const setAside = keepIfForeign(locations);
  rmSync(locations.plugin, { recursive: true });
  return { changed: true, setAside };
}

/** A folder that Guard did not write may hold someone's work, so a copy is kept where Hermes does not load it. */
function keepIfForeign({ plugin, hermesHome }: Locations): string | undefined {
  if (!lstatSync(plugin, { throwIfNoEntry: false })?.isDirectory() || installedRuntime(plugin)) return undefined;
  makePrivateFolder(join(hermesHome, 'guard'));
  const copy = mkdtempSync(join(hermesHome, 'guard', 'replaced-plugin-'));
  cpSync(plugin, copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}

function shipped(dist: string): string {
  const folder = join(dist, 'plugin');
  if (existsSync(join(folder, 'plugin.yaml'))) return folder;
  throw new GuardError(`This copy of Guard lacks its plugin (${folder}). Run "npm run setup" in Guard's checkout.`);
}

function codeIn(folder: string): Map<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name !== RUNTIME_FILE && !name.includes('__pycache__'))
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile());
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}
