import type { Access, Action, Verdict } from '../core/access.ts';
import type { Caller } from '../core/call.ts';
import { EVERYWHERE, type Glob } from '../core/match/glob.ts';
import type { Scope } from '../core/match/scope.ts';
import { ScopeIndex } from '../core/match/scope-index.ts';
import type { ProgramDescription } from '../core/program-format.ts';
import type { ToolDescription } from '../core/tool-format.ts';
import type { Checks, Pin, ScreenSettings, WatcherSettings } from './parts-schema.ts';
import type { Defaults, Enforcement } from './schema.ts';
import { specificity } from './specificity.ts';

export interface Rule {
  readonly id: string;
  readonly effect: Verdict;
  readonly reason: string | undefined;
  readonly scope: Scope;
  /** The file that holds it. Built-in rules have none. */
  readonly file: string | undefined;
}

export interface PolicyParts {
  /** Made when first needed. They are all about changing files, and most calls change none. */
  readonly builtins: () => readonly Rule[];
  readonly rules: readonly Rule[];
  readonly globalDefaults: Defaults;
  readonly channelDefaults: ReadonlyMap<string, Defaults>;
  /** The programs that the policy teaches, by name. */
  readonly programs: ReadonlyMap<string, ProgramDescription>;
  readonly tools: readonly ToolDescription[];
  /** The senders who may answer and change things from a chat, as `telegram:1001`. */
  readonly owners: readonly string[];
  readonly screen: ScreenSettings;
  /** Without the key the model is told nothing. With an empty list it still gets the policy's summary. */
  readonly pins: readonly Pin[] | undefined;
  /** Undefined when none is on. */
  readonly checks: Checks | undefined;
  readonly watcher: WatcherSettings | undefined;
  readonly enforce: Enforcement;
  /** Secret-looking variables that confined commands get all the same. `*` is a wildcard. */
  readonly passedVariables: readonly string[];
  /** There is no policy file, so only the built-in rules are here. */
  readonly isMissing: boolean;
}

export const BUILTIN_ACTIONS: readonly Action[] = ['write', 'patch'];
const NO_RULES = new ScopeIndex<Rule>([]);

/** A loaded policy, ready to be asked which rules match. */
export class Policy {
  readonly parts: PolicyParts;
  /** The channels that the policy names. */
  readonly channels: ReadonlySet<string>;
  readonly #indexes: Readonly<Record<Verdict, ScopeIndex<Rule>>>;
  #builtins: ScopeIndex<Rule> | undefined;
  readonly #restrictions = new Map<string, readonly Glob[]>();

  constructor(parts: PolicyParts) {
    this.parts = parts;
    const named = parts.rules.flatMap(({ scope }) => scope.matchers.channel ?? []).filter((name) => name !== '*');
    this.channels = new Set([...parts.channelDefaults.keys(), ...named]);
    const index = (effect: Verdict): ScopeIndex<Rule> =>
      new ScopeIndex(parts.rules.filter((rule) => rule.effect === effect));
    this.#indexes = { deny: index('deny'), confirm: index('confirm'), allow: index('allow') };
  }

  get builtins(): readonly Rule[] {
    return this.#builtinsFor('write').items;
  }

  /** The matching rules of one step, the most specific first. Their order in the file plays no part. */
  matching(step: Verdict | 'builtin', access: Access, caller: Caller): Rule[] {
    const index = step === 'builtin' ? this.#builtinsFor(access.action) : this.#indexes[step];
    const rules = index.select(access, ({ scope }) => scope.matches(access, caller));
    if (rules.length < 2) return rules;
    const ranked = rules.map((rule) => ({ rule, rank: specificity(rule.scope, access) }));
    return ranked.sort((a, b) => b.rank - a.rank || (a.rule.id < b.rule.id ? -1 : 1)).map(({ rule }) => rule);
  }

  /** Every path pattern that could make a file's verdict stricter than its folder's. The same array each time. */
  restrictions(action: Action, channel: string): readonly Glob[] {
    const key = `${action} ${this.channels.has(channel) ? channel : ''}`;
    const globs =
      this.#restrictions.get(key) ??
      [...this.#builtinsFor(action).items, ...this.parts.rules]
        .filter(({ effect, scope }) => effect !== 'allow' && scope.actions.has(action) && scope.coversChannel(channel))
        .flatMap(({ scope }) => scope.globs ?? [EVERYWHERE]);
    this.#restrictions.set(key, globs);
    return globs;
  }

  #builtinsFor(action: Action): ScopeIndex<Rule> {
    if (!BUILTIN_ACTIONS.includes(action)) return NO_RULES;
    this.#builtins ??= new ScopeIndex(this.parts.builtins());
    return this.#builtins;
  }
}
