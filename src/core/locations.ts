import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';

/** Where Guard keeps its files. Every path is absolute. */
export interface Locations {
  /** What `~` stands for. */
  readonly userHome: string;
  /** The home of the Hermes profile in use. */
  readonly hermesHome: string;
  /** The default profile's home, which holds the other profiles under `profiles/`. */
  readonly hermesRoot: string;
  readonly policy: string;
  readonly channelPolicies: string;
  readonly grants: string;
  readonly log: string;
  readonly sessions: string;
  readonly plugin: string;
}

export interface LocationOptions {
  readonly hermesHome?: string | undefined;
  readonly policyPath?: string | undefined;
  readonly grantsPath?: string | undefined;
}

export const POLICY_FILE = 'guard-policy.yaml';
export const CHANNEL_FOLDER = 'guard-policy.d';
export const GRANTS_FILE = 'guard-grants.yaml';

export function expandHome(path: string, userHome: string): string {
  return path === '~' || path.startsWith('~/') ? userHome + path.slice(1) : path;
}

export function logIn(hermesHome: string): string {
  return join(hermesHome, 'guard', 'decisions.jsonl');
}

/** Options win over the environment, and the environment over the defaults. */
export function locate(options: LocationOptions = {}, env: NodeJS.ProcessEnv = process.env): Locations {
  const userHome = resolve(env.HOME || homedir());
  const absolute = (path: string): string => resolve(expandHome(path, userHome));
  const hermesHome = absolute(options.hermesHome || env.HERMES_HOME || '~/.hermes');
  const policy = absolute(options.policyPath || env.HERMES_GUARD_POLICY_PATH || join(hermesHome, POLICY_FILE));
  return {
    userHome,
    hermesHome,
    hermesRoot: basename(dirname(hermesHome)) === 'profiles' ? dirname(dirname(hermesHome)) : hermesHome,
    policy,
    channelPolicies: join(dirname(policy), CHANNEL_FOLDER),
    grants: absolute(options.grantsPath || env.HERMES_GUARD_GRANTS_PATH || join(hermesHome, GRANTS_FILE)),
    log: logIn(hermesHome),
    sessions: join(hermesHome, 'guard', 'sessions'),
    plugin: join(hermesHome, 'plugins', 'hermes_guard'),
  };
}

/** The channel of Hermes's local sessions, and the default for Guard's own commands. */
export function localChannel(env: NodeJS.ProcessEnv = process.env): string {
  return env.HERMES_GUARD_CHANNEL?.trim().toLowerCase() || 'cli';
}

/** The folders on PATH, without those that depend on the working folder. */
export function searchPath(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? '').split(delimiter).filter(isAbsolute);
}
