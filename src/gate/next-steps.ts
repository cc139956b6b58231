import { dirname, join } from 'node:path';
import type { Command, CommandAccess, FileAccess } from '../core/access.ts';
import type { Call, Caller } from '../core/call.ts';
import { GRANTS_FILE, type Locations, localChannel, POLICY_FILE } from '../core/locations.ts';
import { exactCommand } from '../core/match/command-pattern.ts';
import { escapePath } from '../core/match/path-syntax.ts';
import { isWithin, type ResolvedPath } from '../core/paths.ts';
import { shellQuote } from '../core/text.ts';
import type { GrantRequest } from '../grants/draft.ts';
import type { StoppedFinding } from './decision.ts';

/** One grant that a call needs. */
interface Need {
  /** What is allowed, apart from paths. */
  readonly matchers: GrantRequest;
  readonly paths: Set<string>;
  readonly rules: Set<string>;
  /** A path is a link or lies on another machine, so it must be stored as it is. */
  unresolved: boolean;
  once: boolean;
}

/** With more files than this in one folder or tree, the grant is for all of it. */
const MAX_SINGLE_FILES = 5;
const MATCHER_FLAGS = ['channel', 'user', 'action', 'command', 'kind', 'host', 'tool', 'path'] as const;

/** The narrowest useful grants that together would let these accesses through. `exactly` leaves out families. */
export function neededGrants(stops: readonly StoppedFinding[], call: Call, exactly = false): GrantRequest[] {
  const needs = new Map<string, Need>();
  const needOf = (matchers: GrantRequest, place: unknown): Need => {
    const key = JSON.stringify([matchers, place]);
    const need = needs.get(key) ?? { matchers, paths: new Set(), rules: new Set(), unresolved: false, once: false };
    needs.set(key, need);
    return need;
  };
  // A command with a thousand targets is spelt out once, and not for each of them.
  const byCommand = new Map<Command, Record<string, Need>>();
  const needFor = (access: CommandAccess, isExact: boolean): Need => {
    const [known, isPlaceless] = [byCommand.get(access.command) ?? {}, access.path === undefined];
    const key = `${access.kind} ${isExact} ${isPlaceless}`;
    known[key] ??= needOf(commandMatchers(access, isExact), isPlaceless);
    byCommand.set(access.command, known);
    return known[key];
  };
  const crowded = crowdedPlaces(stops);
  const spelledOut = new Set(stops.map(({ access }) => access.type === 'unknown' && access.via));

  for (const stop of stops) {
    const { access, ruling } = stop;
    const command = access.type === 'unknown' ? access.via : access.type === 'command' ? access : undefined;
    const once = spelledOut.has(command);
    const path = access.type === 'file' ? access.path : command?.path;
    const pattern = access.type === 'file' ? filePattern(access, stop, crowded) : path && escapePath(path.real);
    const need = command ? needFor(command, once || exactly) : needOf(targetMatchers(stop), pattern);

    if (pattern !== undefined) need.paths.add(pattern);
    for (const rule of ruling.remedy.by === 'grant' ? ruling.remedy.rules : []) need.rules.add(rule);
    need.unresolved ||= path !== undefined && (path.type === 'link' || call.remote === true);
    need.once ||= once;
  }
  return [...needs.values()].map((need) => toRequest(need, call));
}

function commandMatchers({ command: { words, family }, kind }: CommandAccess, exactly: boolean): GrantRequest {
  const isExact = exactly || family === undefined || kind === 'destroy' || kind === 'system';
  const pattern = isExact ? exactCommand(words) : `${exactCommand(words.slice(0, family))} *`;
  return { action: ['execute'], command: [pattern], kind: [kind] };
}

function targetMatchers({ access }: StoppedFinding): GrantRequest {
  if (access.type === 'network') return { action: ['network'], host: [access.host] };
  return { action: [access.action], tool: access.type === 'tool' ? [access.names[0]] : undefined };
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

function toRequest({ matchers, paths, rules, unresolved, once }: Need, call: Call): GrantRequest {
  return {
    channel: [call.channel],
    user: call.user ? [call.user] : undefined,
    ...matchers,
    path: paths.size > 0 ? [...paths] : undefined,
    resolve: !unresolved,
    rule: rules.size > 0 ? [...rules].sort() : undefined,
    ...(once ? { lifetime: 'once' } : usualLifetime(call)),
  };
}

/** The session, or a while where there is none to speak of. */
export function usualLifetime({
  channel,
  sessionId,
  oneShot,
}: Caller): Pick<GrantRequest, 'lifetime' | 'sessionId' | 'ttl'> {
  if (channel === 'cron') return { lifetime: 'persistent', ttl: '7d' };
  if (oneShot || (!sessionId && channel !== 'cli' && channel !== localChannel()))
    return { lifetime: 'persistent', ttl: '1h' };
  return { lifetime: 'session', sessionId };
}

/** The request as a complete `guard grant` command. */
export function grantCommand(request: GrantRequest, locations: Locations): string {
  const flag = (name: string, values: string | readonly string[] | undefined): string[] =>
    [values || []].flat().flatMap((value) => [`--${name}`, value]);
  const words = [
    ...['guard', 'grant'],
    ...MATCHER_FLAGS.flatMap((name) => flag(name, request[name])),
    ...(request.resolve === false ? ['--no-resolve'] : []),
    ...flag('rule', request.rule),
    ...flag('lifetime', request.lifetime),
    ...flag('session-id', request.sessionId),
    ...flag('ttl', request.ttl),
    ...locationFlags(locations),
  ];
  return words.map(shellQuote).join(' ');
}

/** The user's terminal does not share Hermes's profile or environment. */
function locationFlags({ userHome, hermesHome, grants }: Locations): string[] {
  return [
    ...(hermesHome === join(userHome, '.hermes') ? [] : ['--hermes-home', hermesHome]),
    ...(grants === join(hermesHome, GRANTS_FILE) ? [] : ['--grants-path', grants]),
  ];
}

/** An approval judges the call again, so it needs the same policy as well. */
export function approveCommand(code: string, locations: Locations): string {
  const { policy, hermesHome } = locations;
  const policyFlag = policy === join(hermesHome, POLICY_FILE) ? [] : ['--policy-path', policy];
  return ['guard', 'approve', code, ...locationFlags(locations), ...policyFlag].map(shellQuote).join(' ');
}
