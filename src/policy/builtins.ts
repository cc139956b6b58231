import type { Forbidden } from '../core/access.ts';
import type { Anchors } from '../core/anchors.ts';
import type { HostHome } from '../core/guarded-hosts.ts';
import { CHANNEL_FOLDER, GRANTS_FILE, type Locations, POLICY_FILE } from '../core/locations.ts';
import { escapePath } from '../core/match/path-syntax.ts';
import { type Matchers, Scope } from '../core/match/scope.ts';
import { IN_DEPENDENCIES, projectSettings, userSettings } from './host-settings.ts';
import { BUILTIN_ACTIONS, type Rule } from './policy.ts';

export const FORBIDDEN_REASONS: Readonly<Record<Forbidden, string>> = {
  'guard-command': 'only a person may run the guard commands that change anything',
  'unguarded-hermes': "it would loosen Hermes's approvals or start Hermes without Guard",
  'unguarded-host': "it would start another agent without Guard's hooks, or change that agent's settings",
  wipe: 'it would wipe the root, the home folder or a disk',
};

/** In each Hermes home. The star takes in the store's lock and its temporary copies. */
const GUARD_FILES = [POLICY_FILE, CHANNEL_FOLDER, `${GRANTS_FILE}*`, GRANTS_FILE, 'guard'];
/** `hooks` holds code that runs inside the gateway; `active_profile` could select an unguarded profile. */
const HERMES_FILES = ['config.yaml', '.env', 'plugins', 'hooks', 'shell-hooks-allowlist.json'];
const ROOT_FILES = ['hermes-agent', 'active_profile', 'bin'];
const INSTALLED = ['/usr/local/lib/hermes-agent', '{~/.local,/usr/local}/bin/{hermes,guard}'];
const DISKS = ['/dev/{sd,hd,vd,xvd,nvme,mmcblk,md,dm-,disk,rdisk}*', '/dev/mapper'];

export const HOST_SETTINGS = 'builtin:host-settings';
export const PROJECT_SETTINGS = 'builtin:project-settings';

type Reading = 'denial' | 'itself';

export interface Surroundings {
  readonly locations: Locations;
  /** Further absolute paths that hold Guard's or Hermes's code. */
  readonly protect?: readonly string[] | undefined;
  /** The names under `profiles/`. */
  readonly profiles: readonly string[];
  /** The other hosts that Guard stands in. */
  readonly hosts: readonly HostHome[];
}

/** The denials by path that no policy lifts. */
export function builtinRules({ locations, protect = [], profiles, hosts }: Surroundings, anchors: Anchors): Rule[] {
  const root = escapePath(locations.hermesRoot);
  // Existing profiles are named one by one, so that their linked files are resolved too.
  const homes = [root, `${root}/profiles/*`, ...profiles.map((name) => `${root}/profiles/${escapePath(name)}`)];
  const inHomes = (names: string[]): string[] => homes.flatMap((home) => names.map((name) => `${home}/${name}`));
  const chosen = [locations.policy, locations.channelPolicies, locations.grants, `${locations.grants}.lock`];

  const deny = (name: string, reason: string, path: string[], reading: Reading = 'denial'): Rule =>
    denial(`builtin:${name}`, reason, { path }, reading, anchors);
  return [
    deny('guard-files', "only a person may change Guard's policy, grants, log or plugin", [
      ...inHomes([...GUARD_FILES, 'plugins/hermes_guard']),
      ...chosen.map(escapePath),
    ]),
    deny('hermes-files', "only a person may change Hermes's settings, keys, plugins or code", [
      ...inHomes(HERMES_FILES),
      ...ROOT_FILES.map((name) => `${root}/${name}`),
    ]),
    deny('installed-code', 'only a person may change the code that Guard and Hermes run', [
      ...INSTALLED,
      ...protect.map(escapePath),
    ]),
    deny('hermes-home', 'moving, removing or locking a Hermes home would switch Guard off', homes, 'itself'),
    deny('wipe', FORBIDDEN_REASONS.wipe, DISKS),
    ...(hosts.length > 0 ? hostRules(hosts, anchors) : []),
  ];
}

function hostRules(hosts: readonly HostHome[], anchors: Anchors): Rule[] {
  const deny = (id: string, reason: string, paths: Omit<Matchers, 'action'>, reading: Reading = 'denial'): Rule =>
    denial(id, reason, paths, reading, anchors);
  const reason = "only a person may change an agent's settings, which can switch Guard's hooks off";
  const folders = hosts.map(({ folder }) => escapePath(folder));
  return [
    deny(HOST_SETTINGS, reason, { path: hosts.flatMap(userSettings) }),
    deny(PROJECT_SETTINGS, reason, { path: hosts.flatMap(projectSettings), except: IN_DEPENDENCIES }),
    deny(
      'builtin:host-home',
      "moving, removing or locking an agent's folder would switch Guard off",
      { path: folders },
      'itself',
    ),
  ];
}

function denial(id: string, reason: string, paths: Omit<Matchers, 'action'>, reading: Reading, anchors: Anchors): Rule {
  const scope = new Scope({ action: BUILTIN_ACTIONS, ...paths }, reading, anchors);
  return { id, effect: 'deny', reason, scope, file: undefined };
}
