import { dirname, join } from 'node:path';
import type { CommandAccess, FileAccess } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import { GRANTS_FILE, type Locations, localChannel } from '../core/locations.ts';
import { exactCommand } from '../core/match/command-pattern.ts';
import { escapePath } from '../core/match/path-syntax.ts';
import { isWithin, type ResolvedPath } from '../core/paths.ts';
import { shellQuote } from '../core/text.ts';
import type { StoppedFinding } from './decision.ts';

/** One grant that a call needs. */
interface Need {
  /** The flags that say what is allowed, apart from paths. */
  readonly flags: readonly string[];
  readonly paths: Set<string>;
  readonly rules: Set<string>;
  /** A path is a link or lies on another machine, so it must be stored as it is. */
  unresolved: boolean;
  once: boolean;
}

/** With more files than this in one folder or tree, the grant is for all of it. */
const MAX_SINGLE_FILES = 5;

/** The narrowest useful grants that together would let these accesses through. */
export function nextSteps(stops: readonly StoppedFinding[], call: Call, locations: Locations): string[] {
  const needs = new Map<string, Need>();
  const crowded = crowdedPlaces(stops);
  const spelledOut = new Set(stops.map(({ access }) => access.type === 'unknown' && access.via));

  for (const stop of stops) {
    const { access, ruling } = stop;
    const command = access.type === 'unknown' ? access.via : access.type === 'command' ? access : undefined;
    const once = spelledOut.has(command);
    const path = access.type === 'file' ? access.path : command?.path;
    const pattern = access.type === 'file' ? filePattern(access, stop, crowded) : path && escapePath(path.real);
    const flags = command ? commandFlags(command, once) : targetFlags(stop);

    const key = JSON.stringify([flags, command ? path === undefined : pattern]);
    const need = needs.get(key) ?? { flags, paths: new Set(), rules: new Set(), unresolved: false, once };
    needs.set(key, need);
    if (pattern !== undefined) need.paths.add(pattern);
    for (const rule of ruling.remedy.by === 'grant' ? ruling.remedy.rules : []) need.rules.add(rule);
    need.unresolved ||= path !== undefined && (path.type === 'link' || call.remote === true);
    need.once ||= once;
  }
  return [...needs.values()].map((need) => render(need, call, locations));
}

function commandFlags({ command: { words, family }, kind }: CommandAccess, exactly: boolean): string[] {
  const isExact = exactly || family === undefined || kind === 'destroy' || kind === 'system';
  const pattern = isExact ? exactCommand(words) : `${exactCommand(words.slice(0, family))} *`;
  return ['--action', 'execute', '--command', pattern, '--kind', kind];
}

function targetFlags({ access }: StoppedFinding): string[] {
  if (access.type === 'network') return ['--action', 'network', '--host', access.host];
  return ['--action', access.action, ...(access.type === 'tool' ? ['--tool', access.names[0]] : [])];
}

/** The pattern that would take in a file's neighbours too. */
function placeOf(path: ResolvedPath, within: ResolvedPath | undefined): string {
  const isInTree = within !== undefined && isWithin(path.real, within.real);
  return isInTree ? join(escapePath(within.real), '**') : join(escapePath(dirname(path.real)), '*');
}

function crowdedPlaces(stops: readonly StoppedFinding[]): Set<string> {
  const counts = new Map<string, number>();
  for (const { access, within } of stops) {
    const place = access.type === 'file' ? `${access.action} ${placeOf(access.path, within)}` : '';
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  return new Set([...counts].filter(([, count]) => count > MAX_SINGLE_FILES).map(([place]) => place));
}

function filePattern({ action, path, tree }: FileAccess, { within }: StoppedFinding, crowded: Set<string>): string {
  if (tree && (path.type !== 'file' || tree.from) && path.type !== 'link') return join(escapePath(path.real), '**');
  const place = placeOf(path, within);
  return crowded.has(`${action} ${place}`) ? place : escapePath(path.real);
}

function render({ flags, paths, rules, unresolved, once }: Need, call: Call, locations: Locations): string {
  const words = [
    ...['guard', 'grant', '--channel', call.channel],
    ...(call.user ? ['--user', call.user] : []),
    ...flags,
    ...[...paths].flatMap((path) => ['--path', path]),
    ...(unresolved ? ['--no-resolve'] : []),
    ...[...rules].sort().flatMap((rule) => ['--rule', rule]),
    ...(once ? ['--lifetime', 'once'] : lifetimeFlags(call)),
    ...locationFlags(locations),
  ];
  return words.map(shellQuote).join(' ');
}

function lifetimeFlags({ channel, sessionId, oneShot }: Call): string[] {
  if (channel === 'cron') return ['--lifetime', 'persistent', '--ttl', '7d'];
  if (oneShot || (!sessionId && channel !== 'cli' && channel !== localChannel()))
    return ['--lifetime', 'persistent', '--ttl', '1h'];
  return ['--lifetime', 'session', ...(sessionId ? ['--session-id', sessionId] : [])];
}

/** The user's terminal does not share Hermes's profile or environment. */
function locationFlags({ userHome, hermesHome, grants }: Locations): string[] {
  return [
    ...(hermesHome === join(userHome, '.hermes') ? [] : ['--hermes-home', hermesHome]),
    ...(grants === join(hermesHome, GRANTS_FILE) ? [] : ['--grants-path', grants]),
  ];
}
