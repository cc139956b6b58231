// The agents besides Hermes that Guard is installed in, and where they keep their settings.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import { AbsolutePath } from './call-schema.ts';
import { expandHome, type Locations } from './locations.ts';
import { readJson } from './read-json.ts';

export const HOSTS = ['claude', 'codex', 'cursor'] as const;
export type Host = (typeof HOSTS)[number];

const FOLDER_VARIABLES: Readonly<Partial<Record<Host, string>>> = {
  claude: 'CLAUDE_CONFIG_DIR',
  codex: 'CODEX_HOME',
};

/** What can add, change or switch off hooks, in a project's `.HOST` folder and in the user's. */
export const SETTINGS_FILES: Readonly<Record<Host, readonly string[]>> = {
  claude: ['settings.json', 'settings.local.json'],
  codex: ['hooks.json', 'config.toml'],
  cursor: ['hooks.json'],
};

/** A host, and the folder of the user's settings for it. */
export interface HostHome {
  readonly host: Host;
  readonly folder: string;
}

const Installation = v.object({
  host: v.picklist(HOSTS),
  folder: AbsolutePath,
  /** What the registered command runs. */
  code: v.array(AbsolutePath),
  /** The parts of the settings that were there before, so that uninstalling leaves them even when empty. */
  found: v.array(v.string()),
});
export type Installation = v.InferOutput<typeof Installation>;

export function hostHome(host: Host, userHome: string, env: NodeJS.ProcessEnv = process.env): HostHome {
  const variable = FOLDER_VARIABLES[host];
  return { host, folder: resolve(expandHome((variable && env[variable]) || `~/.${host}`, userHome)) };
}

export function installationsFile({ hermesRoot }: Locations): string {
  return join(hermesRoot, 'guard', 'hosts.json');
}

/** A damaged record stands for every host, so that none loses its protection. */
export function installations(locations: Locations): Installation[] {
  const file = installationsFile(locations);
  if (!existsSync(file)) return [];
  return (
    readJson(file, v.object({ version: v.literal(1), hosts: v.array(Installation) }))?.hosts ??
    HOSTS.map((host) => ({ ...hostHome(host, locations.userHome), code: [], found: [] }))
  );
}
