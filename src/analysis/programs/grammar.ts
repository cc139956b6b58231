import { matchesWildcard, parseWildcard } from '../../core/match/wildcard.ts';
import { type OptionEntry, type Options, type ProgramDescription, splitNames } from '../../core/program-format.ts';

/** As much of an entry as parsing needs. */
export interface Syntax extends ProgramDescription {
  /** Nothing is parsed as an option; every word is an operand. */
  readonly raw?: boolean | undefined;
  /** A first word without a dash is options all the same, as in `tar czf`. */
  readonly bundles?: boolean | undefined;
  /** The entry's code, which parsing never runs. */
  readonly handle?: unknown;
  readonly after?: unknown;
}

export interface OptionRule extends OptionEntry {
  readonly names: readonly string[];
  /** It is one of the entry's harmless `flags`. */
  readonly isFlag?: boolean;
}

/** An entry with what it inherits, indexed for parsing. Made when a program is first used. */
export class Grammar<Entry extends Syntax = Syntax> {
  readonly entry: Entry;
  /** No option that is left out writes or runs anything. */
  readonly acceptsAnyFlag: boolean;
  readonly clusters: boolean;
  readonly after: Entry['after'];
  /** Some option does more than take text, so a word that could be any option is not harmless. */
  readonly hasPotentOptions: boolean;
  readonly #inherited: ReadonlyMap<string, OptionRule>;
  readonly #options: ReadonlyMap<string, OptionRule>;
  #subcommands: ReadonlyMap<string, () => Grammar<Entry>> | undefined;

  constructor(entry: Entry, parent?: Grammar<Entry>) {
    this.entry = entry;
    const flags = entry.flags === undefined ? [] : splitNames(entry.flags);
    this.acceptsAnyFlag = entry.flags === undefined ? (parent?.acceptsAnyFlag ?? false) : flags.includes('*');
    this.clusters = entry.clusters ?? parent?.clusters ?? true;
    this.after = entry.after ?? parent?.after;
    const own = flags.map((name): [string, OptionRule] => [name, { names: [name], isFlag: true }]);
    this.#inherited = new Map([...(parent ? parent.#inherited : []), ...own, ...rulesOf(entry.options)]);
    this.#options = entry.globals ? new Map([...this.#inherited, ...rulesOf(entry.globals)]) : this.#inherited;
    this.hasPotentOptions = !this.acceptsAnyFlag || [...this.#options.values()].some(isPotent);
  }

  option(name: string): OptionRule | undefined {
    return this.#options.get(name);
  }

  /** The listed long options that `--out` could be short for. */
  completions(name: string): OptionRule[] {
    return [...new Set([...this.#options].filter(([each]) => each.startsWith(name)).map(([, rule]) => rule))];
  }

  /** A name that is spelt out wins over a wildcard, and an earlier wildcard over a later one. */
  subcommand(word: string): Grammar<Entry> | undefined {
    this.#subcommands ??= new Map(
      Object.entries(this.entry.subcommands ?? {}).flatMap(([names, given]) => {
        let grammar: Grammar<Entry> | undefined;
        const load = (): Grammar<Entry> => {
          // Every key of an entry is optional.
          grammar ??= new Grammar(typeof given === 'string' ? ({ kind: given } as Entry) : given, this);
          return grammar;
        };
        return splitNames(names).map((name) => [name, load]);
      }),
    );
    const name = this.aliasOf(word) ?? word;
    const exact = this.#subcommands.get(name);
    if (exact) return exact();
    for (const [pattern, load] of this.#subcommands) if (matchesWildcard(parseWildcard(pattern), name)) return load();
    return undefined;
  }

  aliasOf(word: string): string | undefined {
    const { aliases } = this.entry;
    return aliases && Object.hasOwn(aliases, word) ? aliases[word] : undefined;
  }
}

const grammars = new WeakMap<Syntax, Grammar>();

export function grammarOf<Entry extends Syntax>(entry: Entry): Grammar<Entry> {
  const grammar = (grammars.get(entry) as Grammar<Entry> | undefined) ?? new Grammar(entry);
  grammars.set(entry, grammar);
  return grammar;
}

function rulesOf(options: Options = {}): [string, OptionRule][] {
  return Object.entries(options).flatMap(([key, given]) => {
    const rule: OptionRule = { ...(typeof given === 'string' ? { value: given } : given), names: splitNames(key) };
    return rule.names.map((name): [string, OptionRule] => [name, rule]);
  });
}

function isPotent({ value = 'text', kind, operands, forbidden }: OptionRule): boolean {
  return value !== 'text' || kind !== undefined || operands !== undefined || forbidden !== undefined;
}
