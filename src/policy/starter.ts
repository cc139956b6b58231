import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import template from '../../examples/guard-policy.yaml';
import { GuardError } from '../core/errors.ts';
import { statEntry } from '../core/file-view.ts';
import { expandHome, type Locations } from '../core/locations.ts';
import { escapePath } from '../core/match/path-syntax.ts';
import { isWithin } from '../core/paths.ts';
import { makePrivateFolder } from '../core/private-folder.ts';
import { replaceFile } from '../core/replace-file.ts';
import { printable } from '../core/text.ts';

const EXAMPLE_WORKSPACE = '~/code/shop';
const EXAMPLE_HERMES_ROOT = '~/.hermes';
/** A workspace that takes in the home folder allows this already. */
const RULE_FOR_HOME = /^ {2}- id: claude-notes.*?\n\n/ms;

/** The given folder, or else the current one unless that would open up the whole home folder. */
export function chooseWorkspace(given: string | undefined, userHome: string): string {
  if (given === '') throw new GuardError('--workspace is empty; name the folder that the agent works in');
  const workspace = resolve(expandHome(given ?? '.', userHome));
  if (given === undefined && isWithin(userHome, workspace)) {
    throw new GuardError(
      `${printable(workspace)} is too wide for a workspace; name a project folder with --workspace DIR`,
    );
  }
  if (statSync(workspace, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new GuardError(`${printable(workspace)} is not a folder; name one with --workspace DIR`);
  }
  return workspace;
}

function starterPolicy({ userHome, hermesRoot }: Locations, workspace: string): string {
  const quoted = (folder: string): string => {
    const short = userHome !== '/' && isWithin(folder, userHome) ? `~${folder.slice(userHome.length)}` : folder;
    return JSON.stringify(escapePath(short)).slice(1, -1);
  };
  const folders = { [EXAMPLE_WORKSPACE]: quoted(workspace), [EXAMPLE_HERMES_ROOT]: quoted(hermesRoot) };
  const rules = isWithin(userHome, workspace) ? template.replace(RULE_FOR_HOME, '') : template;
  const text = rules.replace(/~\/code\/shop|~\/\.hermes/g, (example) => folders[example as keyof typeof folders]);
  // A workspace under /tmp is not scratch space, so deleting its folders must still ask.
  return isWithin(workspace, '/tmp') ? text.replace(/^ *- "\/tmp\/\*\/\*\*"\n/m, '') : text;
}

/** False when there is a policy already. It is never overwritten. */
export function writeStarter(locations: Locations, workspace: string): boolean {
  if (statEntry(locations.policy)) return false;
  makePrivateFolder(dirname(locations.policy));
  // Half a policy could be valid, and lack its denials.
  replaceFile(locations.policy, starterPolicy(locations, workspace), { mode: 0o600 });
  return true;
}
