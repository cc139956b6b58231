// Codex's settings, and what in them keeps hooks from running.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { GuardError, messageOf } from '../../core/errors.ts';
import { isRecord } from '../../core/text.ts';
import { readText } from '../../core/yaml/yaml-file.ts';
import { GROUPED } from '../hooks/install/grouped.ts';
import type { Entry, HostSetup, Inspection } from '../hooks/install/host-setup.ts';
import type { SettingsFile } from '../hooks/install/settings-file.ts';
import { type Finding, failed, limited } from '../setup/finding.ts';

const MANAGED = ['config.toml', 'managed_config.toml', 'requirements.toml'].map((name) => join('/etc/codex', name));
const SWITCHES = { 'features.hooks': false, 'features.codex_hooks': false, allow_managed_hooks_only: true };
/** Codex warns of a longer one at every start. */
const SESSION_END_SECONDS = 3;
const TRUST = 'Start Codex, open /hooks and trust each of them.';

export const CODEX_SETUP: HostSetup = {
  ...GROUPED,
  title: 'Codex',
  file: 'hooks.json',
  afterInstall: [`Codex skips new or changed hooks until you trust them. ${TRUST}`],
  handler: (command, event) => ({
    ...GROUPED.handler(command, event),
    ...(event.name === 'SessionEnd' && { timeout: SESSION_END_SECONDS }),
  }),
  obstacles: (inspection) => {
    const { file, projects } = inspection;
    const configs = [configBeside(file), ...projects.map((each) => join(each, '.codex', 'config.toml')), ...MANAGED];
    return [
      ...[...new Set(configs)].flatMap(switchesIn),
      ...(file.isStrict && !file.hasBom ? [] : [notStrict(file)]),
      checkTrust(inspection),
    ];
  },
};

function configBeside({ path }: SettingsFile): string {
  return join(dirname(path), 'config.toml');
}

function switchesIn(path: string): Finding[] {
  const config = readConfig(path);
  return Object.entries(SWITCHES)
    .filter(([key, off]) => valueAt(config, key.split('.')) === off)
    .map(([key, off]) =>
      failed('config', `"${key} = ${off}" in ${path} keeps Guard's hooks from running.`, 'Take it out.'),
    );
}

function notStrict({ path }: SettingsFile): Finding {
  const problem = `Codex ignores ${path} while it has comments, trailing commas or a byte order mark.`;
  return failed('config', problem, 'Take them out.');
}

/** Codex files each decision under the hook's place, with a hash of the hook that only Codex can check. */
function checkTrust({ file, entries }: Inspection): Finding {
  const config = readConfig(configBeside(file));
  const spellings = [file.path, join(realpathSync(dirname(file.path)), 'hooks.json')];
  const isTrusted = ({ event, position }: Entry): boolean =>
    spellings.some((path) => {
      const key = [path, event.replace(/\B[A-Z]/g, '_$&').toLowerCase(), ...position].join(':');
      const state = valueAt(config, ['hooks', 'state', key]);
      return isRecord(state) && typeof state.trusted_hash === 'string' && state.enabled !== false;
    });
  const skipped = entries.filter((entry) => !isTrusted(entry)).map(({ event }) => event);
  return skipped.length > 0
    ? failed('trust', `Codex skips Guard's hooks for ${skipped.join(', ')}: they are untrusted or switched off.`, TRUST)
    : limited('trust', "You have trusted Guard's hooks. If they have changed since, /hooks in Codex asks again.");
}

function readConfig(path: string): unknown {
  const text = readText(path) ?? '';
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    // The lines after the first quote the file, which may hold keys.
    throw new GuardError(`${path}: ${messageOf(error).split('\n')[0]}`);
  }
}

function valueAt(table: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), table);
}
