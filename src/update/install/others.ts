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

/** The refusal where the folder's `.install_method` names another installer than git. */
export function stampedInstaller(folder: string): string | undefined {
  const file = join(folder, '.install_method');
  const installer = existsSync(file) ? stamped(readFileSync(file, 'utf8')) : undefined;
  return installer && refusal(installer);
}

/** Where else an install shows: Hermes's home, which has the stamp of older releases, and the launcher. */
export function traces({ hermesRoot }: Locations, { PATH = '' }: NodeJS.ProcessEnv): string[] {
  const launchers = PATH.split(delimiter).map((folder) => join(folder, 'hermes'));
  return [hermesRoot, ...launchers.filter(existsSync).slice(0, 1)];
}

/** The refusal where one of the paths shows which installer was used. */
export function otherInstaller(paths: readonly string[]): string | undefined {
  const found = paths.filter(existsSync).map((path) => realpathSync(path));
  const installer = found.map(installerAt).find(Boolean);
  return found.map(stampedInstaller).find(Boolean) ?? (installer && refusal(installer));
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
