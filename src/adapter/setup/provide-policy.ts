import { existsSync, lstatSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { GuardError } from '../../core/errors.ts';
import { CHANNEL_FOLDER, type Locations, POLICY_FILE } from '../../core/locations.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { chooseWorkspace, writeStarter } from '../../policy/starter.ts';

/**
 * Sees that a profile has a policy, and says what was done. A named profile shares the default profile's, since the
 * starter could be looser than what the user wrote there, unless `ownStarter` asks for one of its own.
 */
export function providePolicy(locations: Locations, workspace: string | undefined, ownStarter: boolean): string {
  const { policy, hermesHome, hermesRoot, userHome } = locations;
  if (existsSync(policy)) return `Kept the policy ${policy}`;
  if (isPresent(policy)) throw new GuardError(`${policy} links to a missing file. Restore that or remove the link.`);

  const shared = join(hermesRoot, POLICY_FILE);
  if (!ownStarter && policy === join(hermesHome, POLICY_FILE) && existsSync(shared)) {
    const sharedChannels = join(hermesRoot, CHANNEL_FOLDER);
    makePrivateFolder(sharedChannels);
    if (!isPresent(locations.channelPolicies)) link(locations.channelPolicies, sharedChannels);
    link(policy, shared);
    return `Linked its policy to the default profile's, ${shared}, so that the same rules hold. Grants stay separate.`;
  }

  const folder = chooseWorkspace(workspace, userHome);
  writeStarter(locations, folder);
  return `Wrote the starter policy ${policy} for the workspace ${folder}`;
}

/** A warning, if there is cause for one. */
export function unusedWorkspace({ policy }: Locations, workspace: string | undefined): string[] {
  if (workspace === undefined || !existsSync(policy)) return [];
  return [`--workspace only shapes a new policy. To allow that folder, edit ${policy}.`];
}

function isPresent(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Relative, so that the link survives a move of the whole Hermes home. */
function link(path: string, target: string): void {
  symlinkSync(join(relative(realpathSync(dirname(path)), realpathSync(dirname(target))), basename(target)), path);
}
