import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError } from '../../../core/errors.ts';
import { GRANTS_FILE, type Locations, locate, POLICY_FILE } from '../../../core/locations.ts';
import { providePolicy, unusedWorkspace } from '../../setup/provide-policy.ts';
import { carryOut, type Report, type Steps } from '../../setup/report.ts';
import { configPath, enableInConfig, removeFromConfig } from './config-file.ts';
import { findHermesPython } from './find-hermes.ts';
import { type FolderChange, installPlugin, uninstallPlugin } from './plugin-folder.ts';
import { type Profile, type ProfileOptions, selectProfiles } from './profiles.ts';
import { tooOld } from './too-old.ts';

export interface InstallOptions extends ProfileOptions {
  readonly workspace?: string | undefined;
}

const RESTART =
  'Restart open Hermes sessions, and a running gateway with "hermes gateway restart": plugins load at start.';

/** `dist` is the folder of the running `guard` command, which ships the plugin. */
export function install(options: InstallOptions, dist: string): Report {
  const selected = selectProfiles(options);
  const python = findHermesPython(locate(options));
  // The plugin would block every call there.
  const refusal = python && tooOld(python);
  if (refusal) throw new GuardError(`${refusal.problem} Nothing was installed. ${refusal.fix}`);
  const warnings = installWarnings(options, selected);
  const ownStarter = selected.length === 1 && options.workspace !== undefined;
  const profiles = selected.map((profile) =>
    inProfile(profile, function* (locations) {
      const { hermesHome, plugin } = locations;
      yield providePolicy(locations, options.workspace, ownStarter);
      yield* describe(installPlugin(locations, dist), `Installed the plugin in ${plugin}`, 'The plugin is up to date');
      yield `${enableInConfig(hermesHome) ? 'Enabled it' : 'It is already enabled'} in ${configPath(hermesHome)}`;
    }),
  );
  const ok = profiles.every(({ error }) => !error);
  return {
    ok,
    profiles,
    warnings,
    next: ok ? afterInstall(python) : ['Put that right and run "guard install" again.'],
  };
}

export function uninstall(options: ProfileOptions): Report {
  const profiles = selectProfiles(options).map((profile) =>
    inProfile(profile, function* (locations) {
      const { hermesHome, plugin, policy, channelPolicies, grants, log } = locations;
      if (removeFromConfig(hermesHome)) yield `Took the plugin out of ${configPath(hermesHome)}`;
      yield* describe(uninstallPlugin(locations), `Removed ${plugin}`, 'The plugin is not installed');
      yield* [policy, channelPolicies, grants, log].filter(existsSync).map((path) => `Kept ${path}`);
    }),
  );
  const ok = profiles.every(({ error }) => !error);
  const next = ok ? ['Policy, grants and log are kept; "guard install" puts them back to work.', RESTART] : [];
  return { ok, profiles, warnings: [], next };
}

/** A failure in one profile does not leave the others undone. */
function inProfile({ name, locations }: Profile, steps: (locations: Locations) => Iterable<string>): Steps {
  return carryOut(name, locations.hermesHome, steps(locations));
}

function describe({ changed, setAside }: FolderChange, done: string, unchanged: string): string[] {
  return [changed ? done : unchanged, ...(setAside ? [`Kept the earlier plugin's files in ${setAside}`] : [])];
}

function installWarnings(options: InstallOptions, selected: Profile[]): string[] {
  const first = selected[0]?.locations ?? locate(options);
  const warnings = unusedWorkspace(first, options.workspace);
  const moved = (path: string, usualName: string, variable: string): void => {
    if (path === join(first.hermesHome, usualName)) return;
    const envFile = join(first.hermesHome, '.env');
    warnings.push(`Hermes uses ${path} only if ${variable} names it. Set that in each profile's .env (${envFile}).`);
  };
  moved(first.policy, POLICY_FILE, 'HERMES_GUARD_POLICY_PATH');
  moved(first.grants, GRANTS_FILE, 'HERMES_GUARD_GRANTS_PATH');
  return warnings;
}

function afterInstall(python: string | undefined): string[] {
  if (python) return [RESTART, 'Run "guard doctor" to prove that Hermes is guarded.'];
  return [
    'Hermes was not found on this machine. The policy already answers "guard check", and the plugin is in place.',
    'Once Hermes Agent is installed, run "guard doctor" to prove that it is guarded.',
  ];
}
