// The files that no approval lets an agent quarantine.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FileView } from '../../core/file-view.ts';
import { foldName, isWithin, type ResolvedPath, resolvePath } from '../../core/paths.ts';
import type { Site } from './step.ts';

const SYSTEM =
  /^\/[^/]*$|^(?:\/private)?\/(?:s?bin|boot|efi|dev|etc|lib\w*|opt|proc|run|sys|usr|var|snap|nix|gnu|system|library|applications)\//i;
/** Within those folders, but open to everyone or to a web server: where unwanted files are dropped. */
const OPEN_TO_ALL = /^(?:\/private)?\/(?:dev\/shm|var\/(?:tmp|folders|www))\//;
const HOLDS_HOMES = ['/opt', '/var/lib', '/var/home', '/usr/home'];

/** Why the file has to stay, in words that follow its name. */
export function whyProtected(path: ResolvedPath, { locations, protect }: Site): string | undefined {
  const view = new FileView();
  const fold = (name: string): string => (path.folds ? foldName(name) : name);
  const isAt = (place: string): boolean =>
    isWithin(fold(path.spelt), fold(place)) || isWithin(fold(path.real), fold(resolvePath(place, view).real));
  const { userHome, hermesHome, hermesRoot, policy, channelPolicies, grants } = locations;

  if ([policy, channelPolicies, grants, join(hermesHome, 'guard'), process.execPath, ...protect].some(isAt))
    return "is one of Guard's files";
  if ([hermesRoot, join(userHome, '.hermes')].some(isAt) || isInHermesInstall(path.real))
    return "is one of Hermes's files";
  const isAtHome = HOLDS_HOMES.includes(dirname(userHome)) && isWithin(path.real, userHome);
  return SYSTEM.test(path.real) && !OPEN_TO_ALL.test(path.real) && !isAtHome ? 'is a system file' : undefined;
}

/** A checkout, a site-packages folder or a virtual environment, wherever it is. */
function isInHermesInstall(path: string): boolean {
  const folder = dirname(path);
  const has = (name: string): boolean => existsSync(join(folder, name));
  return (
    folder !== path && (has('hermes_cli') || (has('pyvenv.cfg') && has('bin/hermes')) || isInHermesInstall(folder))
  );
}
