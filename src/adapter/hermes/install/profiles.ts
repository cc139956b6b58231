import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError } from '../../../core/errors.ts';
import { isProfileName } from '../../../core/hermes-layout.ts';
import { type LocationOptions, type Locations, locate } from '../../../core/locations.ts';
import { printable } from '../../../core/text.ts';

export interface Profile {
  readonly name: string;
  readonly locations: Locations;
}

export interface ProfileOptions extends LocationOptions {
  readonly profile?: string | undefined;
}

/** Every profile, the default one first; or just one, when `profile` names it or the Hermes home is its folder. */
export function selectProfiles(options: ProfileOptions): Profile[] {
  const { hermesHome, hermesRoot } = locate(options);
  const at = (name: string, home: string): Profile => ({ name, locations: locate({ ...options, hermesHome: home }) });
  const folder = join(hermesRoot, 'profiles');
  const all = [at('default', hermesRoot), ...namesIn(folder).map((name) => at(name, join(folder, name)))];
  const wanted = options.profile?.trim().toLowerCase();
  if (wanted === undefined && hermesHome === hermesRoot) return all;

  const one = all.find(({ name, locations }) =>
    wanted === undefined ? locations.hermesHome === hermesHome : name === wanted,
  );
  if (one) return [one];
  const known = all.map(({ name }) => name).join(', ');
  throw new GuardError(`Hermes has no profile "${printable(wanted ?? hermesHome)}". Its profiles are: ${known}.`);
}

function namesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter(isProfileName)
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory())
    .sort();
}
