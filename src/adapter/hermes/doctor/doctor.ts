import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import manifest from '../../../../package.json' with { type: 'json' };
import { messageOf } from '../../../core/errors.ts';
import { expandHome, type Locations, locate } from '../../../core/locations.ts';
import { Gate } from '../../../gate/gate.ts';
import { type Finding, failed, passed } from '../../setup/finding.ts';
import { checkPolicy } from '../../setup/policy-check.ts';
import { configPath, stateInConfig } from '../install/config-file.ts';
import { findHermesPython, isProgram } from '../install/find-hermes.ts';
import { installedRuntime, matchesShipped } from '../install/plugin-folder.ts';
import { type ProfileOptions, selectProfiles } from '../install/profiles.ts';
import { tooOld } from '../install/too-old.ts';
import { proveGuarded } from './proof.ts';
import { checkSandbox } from './sandbox.ts';

export interface DoctorOptions extends ProfileOptions {
  readonly python?: string | undefined;
  /** Seconds for each profile's proof. */
  readonly timeout: number;
}

export interface Diagnosis {
  /** `no-hermes` means that all is well as far as can be told without Hermes. */
  readonly status: 'guarded' | 'faulty' | 'no-hermes';
  readonly ok: boolean;
  readonly hermes: Finding;
  readonly profiles: { readonly name: string; readonly home: string; readonly findings: Finding[] }[];
}

const REINSTALL = 'Run "guard install".';

/** `dist` is the folder of the running `guard` command, which ships the plugin. */
export function diagnose(options: DoctorOptions, dist: string): Diagnosis {
  const root = locate(options);
  const python = options.python ? resolve(expandHome(options.python, root.userHome)) : findHermesPython(root);
  const old = python && tooOld(python);
  if (old) return { status: 'faulty', ok: false, hermes: failed('hermes', old.problem, old.fix), profiles: [] };
  const profiles = selectProfiles(options).map(({ name, locations }) => {
    const { hermesHome } = locations;
    // Hermes would create a missing home.
    const proof =
      python && existsSync(hermesHome)
        ? proveGuarded({ python, hermesHome, timeoutMs: options.timeout * 1000, survey: true })
        : undefined;
    const gate = new Gate(locate({ hermesHome }, { ...process.env, ...proof?.settings }));
    const findings = [
      ...checkPlugin(locations, dist),
      checkConfig(hermesHome),
      ...checkPolicy(gate, 'guard install', () => checkSandbox(gate.enforce)),
      ...[proof?.finding, proof?.prompts].filter((finding) => finding !== undefined),
    ];
    return { name, home: hermesHome, findings };
  });
  const sound = profiles.every(({ findings }) => findings.every(({ ok }) => ok));
  if (python) {
    return {
      status: sound ? 'guarded' : 'faulty',
      ok: sound,
      hermes: passed('hermes', `Hermes's Python: ${python}`),
      profiles,
    };
  }
  const fix = 'Install Hermes Agent and run "guard doctor" again, or name its Python with --python.';
  const hermes = failed('hermes', 'Hermes was not found, so nothing is proven.', fix);
  return { status: sound ? 'no-hermes' : 'faulty', ok: false, hermes, profiles };
}

function checkPlugin({ plugin }: Locations, dist: string): Finding[] {
  if (!existsSync(plugin)) return [failed('plugin', `The plugin is not installed in ${plugin}.`, REINSTALL)];
  const runtime = installedRuntime(plugin);
  if (!runtime) return [failed('plugin', `${plugin} holds the Python alpha or a damaged copy.`, REINSTALL)];
  return [
    matchesShipped(plugin, dist)
      ? passed('plugin', `Plugin ${runtime.version} is installed.`)
      : failed(
          'plugin',
          `The installed plugin (${runtime.version}) is stale: its files differ from those of this guard (${manifest.version}).`,
          REINSTALL,
        ),
    isProgram(runtime.node)
      ? passed('node', `It runs on ${runtime.node}.`)
      : failed('node', `Its Node, ${runtime.node}, is gone.`, REINSTALL),
  ];
}

function checkConfig(hermesHome: string): Finding {
  const path = configPath(hermesHome);
  try {
    const state = stateInConfig(hermesHome);
    if (state === 'enabled') return passed('config', `It is enabled in ${path}.`);
    const problem = state === 'disabled' ? 'is listed in plugins.disabled' : 'is not listed in plugins.enabled';
    return failed('config', `The plugin ${problem} in ${path}.`, REINSTALL);
  } catch (error) {
    return failed('config', messageOf(error), 'Correct the file, then run "guard install".');
  }
}
