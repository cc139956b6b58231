import type { Access, Action, CommandAccess, Kind } from '../access.ts';
import type { Anchors } from '../anchors.ts';
import type { Caller } from '../call.ts';
import type { ResolvedPath } from '../paths.ts';
import { CommandPattern } from './command-pattern.ts';
import { compileGlobs, type Glob, type Reading } from './glob.ts';
import { literalOf, matchesWildcard, parseWildcard, type Wildcard } from './wildcard.ts';

/** The matchers that rules and grants share, validated. An absent one matches everything. */
export interface Matchers {
  readonly action: readonly Action[];
  readonly channel?: readonly string[] | undefined;
  readonly user?: readonly string[] | undefined;
  readonly path?: readonly string[] | undefined;
  /** Narrows `path` of a denial. */
  readonly except?: readonly string[] | undefined;
  readonly command?: readonly string[] | undefined;
  readonly kind?: readonly Kind[] | undefined;
  readonly host?: readonly string[] | undefined;
  readonly tool?: readonly string[] | undefined;
}

/** The accesses that one rule or grant is about. Allowances are read narrowly, denials widely. */
export class Scope {
  readonly matchers: Matchers;
  readonly actions: ReadonlySet<Action>;
  readonly globs: readonly Glob[] | undefined;
  readonly commands: readonly CommandPattern[] | undefined;
  readonly hosts: readonly Wildcard[] | undefined;
  readonly tools: readonly Wildcard[] | undefined;
  readonly exceptions: readonly Glob[];
  readonly #restricts: boolean;

  constructor(matchers: Matchers, reading: Exclude<Reading, 'exception'>, anchors: Anchors) {
    this.matchers = matchers;
    this.#restricts = reading === 'denial' || reading === 'itself';
    const coversPatch = this.#restricts && matchers.action.includes('write');
    this.actions = new Set<Action>(coversPatch ? [...matchers.action, 'patch'] : matchers.action);
    this.globs = matchers.path?.flatMap((pattern) => compileGlobs(pattern, reading, anchors));
    this.exceptions = matchers.except?.flatMap((pattern) => compileGlobs(pattern, 'exception', anchors)) ?? [];
    this.commands = matchers.command?.map((pattern) => new CommandPattern(pattern));
    this.hosts = matchers.host?.map(parseWildcard);
    this.tools = matchers.tool?.map((pattern) => parseWildcard(pattern.toLowerCase()));
  }

  matches(access: Access, caller: Caller): boolean {
    return this.mismatch(access, caller) === undefined;
  }

  /** The first matcher that leaves the access out. */
  mismatch(access: Access, caller: Caller): keyof Matchers | undefined {
    if (!this.actions.has(access.action)) return 'action';
    if (!admits(this.matchers.channel, caller.channel)) return 'channel';
    if (!admits(this.matchers.user, caller.user)) return 'user';
    if (this.hosts && !(access.type === 'network' && matchesAny(this.hosts, [access.host]))) return 'host';
    if (this.tools && !(access.type === 'tool' && matchesAny(this.tools, access.names))) return 'tool';
    if (access.type === 'command') return this.#commandMismatch(access) ?? this.#pathMismatch(access.path);
    if (this.commands) return 'command';
    if (this.matchers.kind) return 'kind';
    return this.#pathMismatch(access.type === 'file' ? access.path : undefined);
  }

  coversChannel(channel: string): boolean {
    return admits(this.matchers.channel, channel);
  }

  coversCaller({ channel, user }: Caller): boolean {
    return this.coversChannel(channel) && admits(this.matchers.user, user);
  }

  namesHost(host: string): boolean {
    return this.hosts?.some((pattern) => literalOf(pattern) === host) ?? false;
  }

  namesCommand({ command }: CommandAccess): boolean {
    return this.commands?.some((pattern) => pattern.isExact && pattern.matches(command.words, false)) ?? false;
  }

  /** Whether everything below a folder that it matches is matched too. */
  holdsBelow({ real, folds }: ResolvedPath): boolean {
    return this.globs?.some((glob) => glob.shape.subtree && glob.matches(real, true, folds)) ?? true;
  }

  #commandMismatch(access: CommandAccess): 'command' | 'kind' | undefined {
    const { words } = access.command;
    if (this.commands && !this.commands.some((pattern) => pattern.matches(words, this.#restricts))) return 'command';
    return this.#coversKind(access) ? undefined : 'kind';
  }

  #coversKind(access: CommandAccess): boolean {
    if (this.matchers.kind) return this.matchers.kind.includes(access.kind);
    if (this.#restricts) return true;
    if (!this.commands) return access.kind === 'inspect';
    return access.kind !== 'destroy' || this.namesCommand(access);
  }

  #pathMismatch(path: ResolvedPath | undefined): 'path' | 'except' | undefined {
    if (path === undefined) return this.globs ? 'path' : undefined;
    const byReal = this.#spellingMismatch(path.real, path);
    if (byReal === undefined || !this.#restricts || path.spelt === path.real) return byReal;
    return this.#spellingMismatch(path.spelt, path) && byReal;
  }

  #spellingMismatch(spelling: string, { type, folds }: ResolvedPath): 'path' | 'except' | undefined {
    const matches = (glob: Glob): boolean => glob.matches(spelling, type === 'folder', folds);
    if (this.globs && !this.globs.some(matches)) return 'path';
    return this.exceptions.some(matches) ? 'except' : undefined;
  }
}

function admits(names: readonly string[] | undefined, name: string | undefined): boolean {
  return names === undefined || (name !== undefined && (names.includes(name) || names.includes('*')));
}

function matchesAny(patterns: readonly Wildcard[], names: readonly string[]): boolean {
  return names.some((name) => patterns.some((pattern) => matchesWildcard(pattern, name.toLowerCase())));
}
