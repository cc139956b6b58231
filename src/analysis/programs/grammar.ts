import { matchesWildcard, parseWildcard } from '../../core/match/wildcard.ts';
import { type OptionEntry, type Options, type ProgramEntry, splitNames } from './entry.ts';

export interface OptionRule extends OptionEntry {
  readonly names: readonly string[];
  /** It is one of the entry's harmless `flags`. */
  readonly isFlag?: boolean;
}

/** An entry with what it inherits, indexed for parsing. Made when a program is first used. */
export class Grammar {
  readonly entry: ProgramEntry;
  /** No option that is left out writes or runs anything. */
  readonly acceptsAnyFlag: boolean;
  readonly clusters: boolean;
  readonly after: ProgramEntry['after'];
  /** Some option does more than take text, so a word that could be any option is not harmless. */
  readonly hasPotentOptions: boolean;
  readonly #inherited: ReadonlyMap<string, OptionRule>;
  readonly #options: ReadonlyMap<string, OptionRule>;
  #subcommands: ReadonlyMap<string, () => Grammar> | undefined;

  constructor(entry: ProgramEntry, parent?: Grammar) {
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
  subcommand(word: string): Grammar | undefined {
    this.#subcommands ??= new Map(
      Object.entries(this.entry.subcommands ?? {}).flatMap(([names, given]) => {
        let grammar: Grammar | undefined;
        const load = (): Grammar => {
          grammar ??= new Grammar(typeof given === 'string' ? { kind: given } : given, this);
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

const grammars = new WeakMap<ProgramEntry, Grammar>();

export function grammarOf(entry: ProgramEntry): Grammar {
  const grammar = grammars.get(entry) ?? new Grammar(entry);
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
