// What installing and updating both need to know of Hermes's own folders.
import { join } from 'node:path';
import { sha256 } from './digest.ts';

/** Whether Hermes takes a folder of this name under `profiles/` for a profile. */
export function isProfileName(name: string): boolean {
  return /^[a-z0-9][a-z0-9_-]{0,63}$/.test(name) && name !== 'default';
}

/** From 0.22 on, Hermes keeps a checkout's environments in here, and records which one is in use. */
export function managedFolder(hermesRoot: string, checkout: string): string {
  return join(hermesRoot, 'installs', sha256(checkout).slice(0, 16));
}
