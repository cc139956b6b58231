import { join } from 'node:path';
import { parse } from 'unbash';
import { messageOf } from '../../../core/errors.ts';
import { type Host, type HostHome, hostHome } from '../../../core/guarded-hosts.ts';
import { type LocationOptions, type Locations, locate } from '../../../core/locations.ts';
import { foldersAbove } from '../../../core/paths.ts';
import { Gate } from '../../../gate/gate.ts';
import { HOOK_EVENTS } from '../../hooks/events.ts';
import type { Entry } from '../../hooks/install/host-setup.ts';
import { SettingsFile } from '../../hooks/install/settings-file.ts';
import { type Finding, failed, passed } from '../../setup/finding.ts';
import { checkPolicy } from '../../setup/policy-check.ts';
import { entriesIn, isSound } from './entries.ts';
import { proveHook } from './proof.ts';
import { recordOf } from './record.ts';
import { SETUPS } from './setups.ts';

export interface HostDoctorOptions extends LocationOptions {
  /** Seconds for the proof. */
  readonly timeout: number;
}

export interface HostDiagnosis {
  /** `untrusted` means that all is in place, but the host waits for the user to trust the hooks. */
  readonly status: 'guarded' | 'faulty' | 'untrusted';
  readonly ok: boolean;
  readonly host: { readonly name: string; readonly home: string; readonly findings: Finding[] };
}

export function diagnoseHost(host: Host, options: HostDoctorOptions): HostDiagnosis {
  const home = hostHome(host, locate(options).userHome);
  const findings = attempt(() => examine(home, options));
  const faults = findings.filter(({ ok }) => !ok);
  const status =
    faults.length === 0 ? 'guarded' : faults.every(({ check }) => check === 'trust') ? 'untrusted' : 'faulty';
  return { status, ok: status === 'guarded', host: { name: SETUPS[host].title, home: home.folder, findings } };
}

export function findObstacles(host: Host, file: SettingsFile, userHome: string): Finding[] {
  const projects = [process.cwd(), ...foldersAbove(process.cwd())];
  return attempt(() => SETUPS[host].obstacles({ file, entries: entriesIn(file.text, host), userHome, projects }));
}

function examine(home: HostHome, options: HostDoctorOptions): Finding[] {
  const { host, folder } = home;
  const setup = SETUPS[host];
  const reinstall = `Run "guard install --host ${host}".`;
  const file = new SettingsFile(join(folder, setup.file));
  const entries = entriesIn(file.text, host);
  const [first] = entries;
  if (first === undefined) return [failed('hooks', `Guard has no hooks in ${file.path}.`, reinstall)];

  const locations = locationsOf(first, options);
  const unsound = HOOK_EVENTS[host]
    .filter((event) => !entries.some((entry) => entry.command === first.command && isSound(entry, host, event)))
    .map(({ name }) => name);
  return [
    unsound.length === 0
      ? passed('hooks', `Guard's hooks are in ${file.path}, set to fail closed.`)
      : failed('hooks', `Guard's hook for ${unsound.join(', ')} is missing or changed in ${file.path}.`, reinstall),
    ...(recordOf(home, locations) ? [] : [failed('hooks', 'Other agents may change these settings.', reinstall)]),
    ...findObstacles(host, file, locations.userHome),
    ...checkPolicy(new Gate(locations), `guard install --host ${host}`),
    proveHook({ setup, entries, settings: file.path, seconds: options.timeout, reinstall }),
  ];
}

/** The files that the registered command uses. */
function locationsOf({ command }: Entry, options: LocationOptions): Locations {
  const simple = parse(command).commands[0]?.command;
  const words = simple?.type === 'Command' ? simple.suffix.map((word) => (word.type === 'Word' ? word.value : '')) : [];
  const value = (flag: string): string | undefined => words.find((_, index) => words[index - 1] === flag);
  return locate({
    hermesHome: value('--hermes-home') ?? options.hermesHome,
    policyPath: value('--policy-path'),
    grantsPath: value('--grants-path'),
  });
}

function attempt(check: () => Finding[]): Finding[] {
  try {
    return check();
  } catch (error) {
    return [failed('config', messageOf(error), 'Correct the file.')];
  }
}
