// The files through which an agent could take Guard's hooks out of another host.
import { type Host, type HostHome, SETTINGS_FILES } from '../core/guarded-hosts.ts';
import { escapePath } from '../core/match/path-syntax.ts';

/** Beside the settings in the user's folder. A plugin's hooks could rewrite a call after Guard has judged it. */
const USER_FILES: Readonly<Record<Host, readonly string[]>> = {
  claude: ['.claude.json', '.config.json', 'remote-settings.json', 'plugins'],
  codex: ['*.config.toml', 'managed_config.toml', 'requirements.toml', 'plugins'],
  cursor: ['cli-config.json', 'plugins'],
};
const ELSEWHERE: Readonly<Record<Host, readonly string[]>> = {
  claude: ['~/.claude.json', '/etc/claude-code', '/Library/Application Support/ClaudeCode'],
  codex: ['/etc/codex'],
  cursor: ['/etc/cursor', '/Library/Application Support/Cursor'],
};

export function userSettings({ host, folder }: HostHome): string[] {
  const names = [...SETTINGS_FILES[host], ...USER_FILES[host]];
  return [...names.map((name) => `${escapePath(folder)}/${name}`), ...ELSEWHERE[host]];
}

export function projectSettings({ host }: HostHome): string[] {
  return SETTINGS_FILES[host].map((name) => `**/.${host}/${name}`);
}

/** Packages ship such files by mistake, and no host is started there. */
export const IN_DEPENDENCIES = ['**/{node_modules,site-packages}/**'];
