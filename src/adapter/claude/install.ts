// Claude Code's settings, and what in them keeps hooks from running.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { listFolder } from '../../core/file-view.ts';
import { SETTINGS_FILES } from '../../core/guarded-hosts.ts';
import { isRecord } from '../../core/text.ts';
import { GROUPED } from '../hooks/install/grouped.ts';
import type { HostSetup, Inspection } from '../hooks/install/host-setup.ts';
import { SettingsFile } from '../hooks/install/settings-file.ts';
import { type Finding, failed, limited, passed } from '../setup/finding.ts';

const MANAGED = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
const SWITCHES = ['disableAllHooks', 'allowManagedHooksOnly'];
const VARIABLES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_RESTRICTED'];
/** The program that it names is run in the place of every hook. */
const WRAPPER = 'CLAUDE_CODE_SHELL_PREFIX';
/** The first release that knows `onFailure`. */
const FAILS_CLOSED_SINCE = '2.1.295';

export const CLAUDE_SETUP: HostSetup = {
  ...GROUPED,
  title: 'Claude Code',
  file: 'settings.json',
  afterInstall: ['Restart open Claude Code sessions.'],
  obstacles: (inspection) => [
    ...settingsFiles(inspection).flatMap(switchesIn),
    ...variablesIn(process.env, 'the environment'),
    ...(inspection.file.isStrict ? [] : [notStrict(inspection.file)]),
    checkRelease(),
  ],
};

function settingsFiles({ file, projects }: Inspection): string[] {
  const dropIns = join(MANAGED, 'managed-settings.d');
  const paths = [
    file.path,
    ...projects.flatMap((project) => SETTINGS_FILES.claude.map((name) => join(project, '.claude', name))),
    join(MANAGED, 'managed-settings.json'),
    ...listFolder(dropIns).flatMap(({ name }) => (name.endsWith('.json') ? join(dropIns, name) : [])),
  ];
  return [...new Set(paths)];
}

function switchesIn(path: string): Finding[] {
  const { settings } = new SettingsFile(path);
  return [
    ...SWITCHES.filter((key) => settings[key] === true).map((key) =>
      failed('config', `"${key}" in ${path} keeps Guard's hooks from running.`, 'Take it out.'),
    ),
    ...variablesIn(isRecord(settings.env) ? settings.env : {}, path),
  ];
}

function variablesIn(env: Record<string, unknown>, where: string): Finding[] {
  const switched = VARIABLES.filter((name) => /^(?:1|true|yes|on)$/i.test(String(env[name])));
  return [...switched, ...(env[WRAPPER] ? [WRAPPER] : [])].map((name) =>
    failed('config', `${name} in ${where} can keep Guard's hooks from running.`, 'Take it out.'),
  );
}

function notStrict({ path }: SettingsFile): Finding {
  return failed('config', `Claude Code ignores ${path} while it has comments or trailing commas.`, 'Take them out.');
}

function checkRelease(): Finding {
  const { stdout } = spawnSync('claude', ['--version'], { encoding: 'utf8', timeout: 10_000, stdio: 'pipe' });
  const release = /\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0];
  if (release === undefined)
    return limited(
      'host',
      `No "claude" on PATH tells its release. Failing closed takes ${FAILS_CLOSED_SINCE} or later.`,
    );
  return release.localeCompare(FAILS_CLOSED_SINCE, 'en', { numeric: true }) < 0
    ? failed(
        'host',
        `Claude Code ${release} runs a call when its hook fails.`,
        `Update to ${FAILS_CLOSED_SINCE} or later.`,
      )
    : passed('host', `Claude Code ${release} blocks a call when its hook fails.`);
}
