import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError, messageOf } from '../../../core/errors.ts';
import { type Host, hostHome } from '../../../core/guarded-hosts.ts';
import { GRANTS_FILE, type LocationOptions, type Locations, locate, POLICY_FILE } from '../../../core/locations.ts';
import { printable, shellQuote } from '../../../core/text.ts';
import { SettingsFile } from '../../hooks/install/settings-file.ts';
import { providePolicy, unusedWorkspace } from '../../setup/provide-policy.ts';
import { carryOut, type Report } from '../../setup/report.ts';
import { findObstacles } from './doctor.ts';
import { entriesIn, partsIn, withEntries, withoutEntries } from './entries.ts';
import { record, recordOf } from './record.ts';
import { SETUPS } from './setups.ts';

export interface HostInstallOptions extends LocationOptions {
  readonly workspace?: string | undefined;
  readonly channel?: string | undefined;
}

const FILE = 'file';

/** `dist` is the folder of the running `guard` command, which the hooks will call. */
export function installHooks(host: Host, options: HostInstallOptions, dist: string): Report {
  const locations = locate(options);
  const home = hostHome(host, locations.userHome);
  const { title, file: name, afterInstall } = SETUPS[host];
  const warnings = unusedWorkspace(locations, options.workspace);

  function* steps(): Iterable<string> {
    const file = new SettingsFile(join(home.folder, name));
    const command = hookCommand(host, locations, dist, options.channel);
    const edited = naming(file, () => withEntries(file.text, host, command));
    yield providePolicy(locations, options.workspace, false);
    const earlier = entriesIn(file.text, host).length > 0 ? recordOf(home, locations) : undefined;
    const found = earlier?.found ?? (file.exists ? [FILE, ...partsIn(withoutEntries(file.text, host, []), host)] : []);
    record(home, locations, { code: [dist, process.execPath], found });
    if (edited !== file.text) naming(file, () => file.write(edited));
    yield `${edited === file.text ? "Guard's hooks are up to date" : "Registered Guard's hooks"} in ${file.path}`;
    yield `No agent may now change ${title}'s settings, yours or a project's`;
    for (const finding of findObstacles(host, new SettingsFile(file.path), locations.userHome))
      if (!finding.ok && finding.check === 'config') warnings.push(`${finding.message} ${finding.fix}`);
  }

  const done = carryOut(title, home.folder, steps());
  const next = done.error
    ? [`Put that right and run "guard install --host ${host}" again.`]
    : [...afterInstall, `Run "guard doctor --host ${host}" to prove that ${title} is guarded.`];
  return { ok: !done.error, host: done, warnings, next };
}

export function uninstallHooks(host: Host, options: LocationOptions): Report {
  const locations = locate(options);
  const home = hostHome(host, locations.userHome);
  const { title, file: name, required } = SETUPS[host];

  function* steps(): Iterable<string> {
    const file = new SettingsFile(join(home.folder, name));
    const found = recordOf(home, locations)?.found ?? [FILE, ...Object.keys(required)];
    const edited = withoutEntries(file.text, host, found);
    if (edited === file.text) yield `Guard has no hooks in ${file.path}`;
    else {
      naming(file, () => (edited.trim() === '{}' && !found.includes(FILE) ? file.removeOrEmpty() : file.write(edited)));
      yield `Took Guard's hooks out of ${file.path}`;
    }
    record(home, locations);
    yield* [locations.policy, locations.grants, locations.log].filter(existsSync).map((path) => `Kept ${path}`);
  }

  const done = carryOut(title, home.folder, steps());
  return { ok: !done.error, host: done, warnings: [], next: done.error ? [] : [`Restart open ${title} sessions.`] };
}

/** It leans on neither `PATH` nor the variables of this shell, which a host started from a desktop lacks. */
function hookCommand(host: Host, locations: Locations, dist: string, channel: string | undefined): string {
  const { userHome, hermesHome, policy, grants } = locations;
  const unusual = (flag: string, path: string, usual: string): string[] => (path === usual ? [] : [flag, path]);
  const words = [
    ...[process.execPath, join(dist, 'guard.js'), 'hook', host],
    ...(channel === undefined ? [] : ['--channel', channel]),
    ...unusual('--hermes-home', hermesHome, join(userHome, '.hermes')),
    ...unusual('--policy-path', policy, join(hermesHome, POLICY_FILE)),
    ...unusual('--grants-path', grants, join(hermesHome, GRANTS_FILE)),
  ];
  const odd = words.find((word) => printable(word) !== word);
  if (odd) throw new GuardError(`${odd} holds a control character, which not every shell can be given. Rename it.`);
  return words.map(shellQuote).join(' ');
}

function naming<Result>({ path }: SettingsFile, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new GuardError(`${path}: ${messageOf(error)}`);
  }
}
