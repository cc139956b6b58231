import * as v from 'valibot';
import { VERDICTS } from '../core/access.ts';
import { Anchors } from '../core/anchors.ts';
import { GuardError } from '../core/errors.ts';
import { compileGlobs } from '../core/match/glob.ts';
import { escapePath } from '../core/match/path-syntax.ts';
import { matchesWildcard, parseWildcard } from '../core/match/wildcard.ts';
import { printable } from '../core/text.ts';
import { oneOf } from '../core/yaml/schema.ts';
import { EVENTS, type LogEntry } from './entry.ts';
import { parseBound } from './time.ts';

/** As a person types it. An entry must meet every key that is given, by any of its values. */
export interface LogFilter {
  readonly since?: string;
  readonly until?: string;
  readonly event?: readonly string[];
  readonly verdict?: readonly string[];
  readonly channel?: readonly string[];
  readonly sessionId?: readonly string[];
  readonly user?: readonly string[];
  readonly rule?: readonly string[];
  readonly path?: readonly string[];
}

type Test = (entry: LogEntry) => boolean;
type Field = (entry: LogEntry) => readonly (string | null | undefined)[];

const verdictOf: Field = (entry) => ('decision' in entry ? [entry.decision] : []);
const callerField =
  (key: 'channel' | 'session_id' | 'user'): Field =>
  (entry) =>
    entry.event === 'pin' ? [] : [('grant' in entry ? entry.grant : entry)[key]].flat();

const pathsOf: Field = (entry) => {
  if ('grant' in entry) return entry.grant.path ?? [];
  if (entry.event === 'screen') return entry.secrets.map(({ source }) => source);
  return 'accesses' in entry ? entry.accesses.flatMap(({ path, spelt }) => [path, spelt]) : [];
};

const rulesOf: Field = (entry) => {
  if ('grant' in entry) return [`grant:${entry.grant.id}`, ...(entry.grant.rule ?? [])];
  const judged = 'accesses' in entry ? [entry, ...entry.accesses] : [];
  return judged.flatMap(({ rule }) => [rule, rule.replace(/#except$/, '')]);
};

export function compileFilter(filter: LogFilter, userHome: string): Test {
  const tests = [
    period(filter),
    anyOf(({ event }) => [event], choices('event', filter.event, EVENTS)?.map(named)),
    anyOf(verdictOf, choices('verdict', filter.verdict, VERDICTS)?.map(named)),
    anyOf(
      callerField('channel'),
      filled('channel', filter.channel)?.map((name) => named(name.toLowerCase())),
    ),
    anyOf(callerField('session_id'), filled('session-id', filter.sessionId)?.map(named)),
    anyOf(callerField('user'), filled('user', filter.user)?.map(named)),
    anyOf(rulesOf, filled('rule', filter.rule)?.map(named)),
    anyOf(
      pathsOf,
      filled('path', filter.path)?.map((pattern) => atOrBelow(pattern, userHome)),
    ),
  ].filter((test) => test !== undefined);
  return (entry) => tests.every((test) => test(entry));
}

function period({ since, until }: LogFilter): Test | undefined {
  if (since === undefined && until === undefined) return undefined;
  const start = since === undefined ? -Infinity : parseBound('since', since);
  const end = until === undefined ? Infinity : parseBound('until', until);
  if (start > end) throw new GuardError('--since is later than --until, so nothing could match');
  return ({ time }) => Date.parse(time) >= start && Date.parse(time) <= end;
}

function anyOf(field: Field, wanted: readonly ((value: string) => boolean)[] | undefined): Test | undefined {
  return wanted && ((entry) => field(entry).some((value) => value && wanted.some((matches) => matches(value))));
}

function filled(flag: string, values: readonly string[] | undefined): string[] | undefined {
  const given = values?.map((value) => value.trim()).filter(Boolean);
  if (given?.length === 0) throw new GuardError(`--${flag}: this is empty`);
  return given;
}

function choices(flag: string, values: readonly string[] | undefined, known: readonly string[]): string[] | undefined {
  return filled(flag, values)?.map((value) => {
    const result = v.safeParse(oneOf(flag, known), value);
    if (!result.success) throw new GuardError(printable(`--${flag}: ${result.issues[0].message}`));
    return result.output;
  });
}

function named(pattern: string): (name: string) => boolean {
  const wildcard = parseWildcard(pattern);
  return (name) => matchesWildcard(wildcard, name);
}

function atOrBelow(pattern: string, userHome: string): (path: string) => boolean {
  const absolute = /^(?:[/~]|\*\*)/.test(pattern) ? pattern : `${escapePath(process.cwd())}/${pattern}`;
  const globs = compileGlobs(absolute, 'denial', new Anchors(userHome));
  return (path) => globs.some((glob) => glob.matches(path, true, false));
}
