import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Locations } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';

interface Installer {
  readonly name: string;
  /** Matches its mark in `.install_method` or `HERMES_MANAGED`. */
  readonly stamp: RegExp;
  /** Matches the real path of what it installs. */
  readonly path: RegExp;
  readonly instead: string;
}

const NIX: Installer = {
  name: 'Nix',
  stamp: /^(nix|nixos|true|1|yes)$/,
  path: /^\/nix\/store\//,
  instead: 'Pin the release in your Nix configuration.',
};
const INSTALLERS: readonly Installer[] = [
  NIX,
  { name: 'Homebrew', stamp: /^(home)?brew$/, path: /\/Cellar\//, instead: 'Run `brew upgrade hermes-agent`.' },
  { name: 'Docker', stamp: /^docker$/, path: /^\/opt\/hermes\//, instead: 'Run the image with the tag that you want.' },
  {
    name: 'pip, pipx or uv',
    stamp: /^(pipx?|uv)$/,
    path: /\/(site-packages|pipx|uv\/tools)\//,
    instead: 'Install `hermes-agent==VERSION` with the same tool.',
  },
];

/** The refusal where a package manager has claimed this Hermes, which holds even for a git checkout. */
export function packageManager({ hermesHome, hermesRoot }: Locations, env: NodeJS.ProcessEnv): string | undefined {
  const owner = env.HERMES_MANAGED?.trim() ?? '';
  if (!/^(|0|false|no)$/i.test(owner)) {
    return refusal(stamped(owner) ?? { name: printable(owner), instead: 'Update it there.' });
  }
  return [hermesHome, hermesRoot].some((home) => existsSync(join(home, '.managed'))) ? refusal(NIX) : undefined;
}

/** The refusal where Hermes is in one of `places`, or on `PATH`, but did not come from git. */
export function otherInstaller(places: readonly string[], { PATH }: NodeJS.ProcessEnv): string | undefined {
  const launcher = PATH?.split(delimiter)
    .map((folder) => join(folder, 'hermes'))
    .find(existsSync);
  const found = [...places, ...(launcher ? [launcher] : [])].filter(existsSync).map((path) => realpathSync(path));
  // Older releases keep the stamp in Hermes's home, which is the folder above.
  const stamps = [...found, ...places.map((place) => join(place, '..'))]
    .map((folder) => join(folder, '.install_method'))
    .filter(existsSync)
    .map((file) => stamped(readFileSync(file, 'utf8')));
  const installer = [...stamps, ...found.map(installerAt)].find(Boolean);
  return installer && refusal(installer);
}

function stamped(text: string): Installer | undefined {
  return INSTALLERS.find(({ stamp }) => stamp.test(text.trim().toLowerCase()));
}

function installerAt(real: string): Installer | undefined {
  const isInEnvironment = existsSync(join(real, '../../pyvenv.cfg')) && !existsSync(join(real, '../../../.git'));
  return INSTALLERS.find(({ path }) => path.test(`${real}/`)) ?? (isInEnvironment ? stamped('pip') : undefined);
}

function refusal({ name, instead }: Pick<Installer, 'name' | 'instead'>): string {
  return `This Hermes was installed with ${name}, and Guard updates only git checkouts. ${instead}`;
}
