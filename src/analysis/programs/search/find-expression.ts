// The expression of `find`, evaluated on names and types alone. A test of anything else may go either way.
import { type Arg, known } from '../../arg.ts';
import type { Found } from './names.ts';
import { globTest, type Maybe, not, regexTest, type Syntax } from './patterns.ts';

export interface Action {
  /** The word that names it, such as `-print`. */
  readonly word: Arg;
  readonly values: readonly Arg[];
  /** An `-exec` that ends in `+`. */
  readonly isBatch?: boolean;
}

/** `act` hears of each action that the file may get to, and whether it certainly does. */
type Test = (found: Found, isCertain: boolean, act: (action: Action, isCertain: boolean) => void) => Maybe;

const anyOf = (names: string): RegExp => new RegExp(`^-(?:${names.trim().split(/\s+/).join('|')})$`);

const SETTINGS = anyOf(
  'd depth xdev mount noleaf follow daystart (?:no)?warn (?:no)?ignore_readdir_race true -?help -?version',
);
const PLAIN_TESTS = anyOf('empty executable readable writable nouser nogroup');
const VALUE_TESTS = anyOf(`[acmB](?:min|time|newer) newer(?:[aBcm][aBcmt])? used size perm user group uid gid inum links
  samefile fstype i?lname xtype context flags`);
const RUNS = anyOf('exec execdir ok okdir');
/** How many values each other action takes. */
const ACTIONS: Readonly<Record<string, number>> = {
  ...{ '-print': 0, '-print0': 0, '-ls': 0, '-delete': 0, '-prune': 0, '-quit': 0 },
  ...{ '-printf': 1, '-fprint': 1, '-fprint0': 1, '-fls': 1, '-fprintf': 2 },
};
const MAX_WORDS = 2000;

/** Parses the words after the starting points. */
export class FindExpression {
  readonly actions: Action[] = [];
  /** Options without a value, such as `-depth`. */
  readonly settings = new Set<string>();
  /** The patterns of `-name`. */
  readonly names: string[] = [];
  minDepth = 0;
  maxDepth = Infinity;
  /** It tests more than types and depths, so it does not take everything. */
  isSelective = false;
  hasAlternatives = false;
  /** The first word that is not understood. */
  fault: Arg | undefined;
  readonly test: Test;
  readonly #pending: Arg[];
  #syntax: Syntax | undefined;

  constructor(words: readonly Arg[], syntax: Syntax) {
    this.#pending = words.slice(0, MAX_WORDS).toReversed();
    this.#syntax = syntax;
    this.test = this.#list();
    this.fault ??= this.#pending.at(-1) ?? words[MAX_WORDS];
  }

  #accept(...words: string[]): boolean {
    return words.includes(this.#pending.at(-1)?.text ?? '') && this.#pending.pop() !== undefined;
  }

  #list(): Test {
    const first = this.#either();
    if (!this.#accept(',')) return first;
    const rest = this.#list();
    return (...visit) => {
      first(...visit);
      return rest(...visit);
    };
  }

  #either(): Test {
    const first = this.#both();
    if (!this.#accept('-o', '-or')) return first;
    this.hasAlternatives = true;
    return unless(true, first, this.#either());
  }

  #both(): Test {
    if (/^(?:-o|-or|,|\))$/.test(this.#pending.at(-1)?.text ?? ')')) return () => true;
    const first = this.#term();
    this.#accept('-a', '-and');
    return unless(false, first, this.#both());
  }

  #term(): Test {
    if (this.#accept('!', '-not')) {
      const inner = this.#term();
      return (...visit) => not(inner(...visit));
    }
    if (!this.#accept('(')) return this.#primary(this.#pending.pop() ?? known(''));
    const { hasAlternatives } = this;
    const inner = this.#list();
    this.hasAlternatives = hasAlternatives;
    if (!this.#accept(')')) this.fault ??= known('(');
    return inner;
  }

  #value(): Arg {
    const value = this.#pending.pop();
    if (value === undefined || (value.known ? value.optional : value.splits)) this.fault ??= value ?? known('');
    return value ?? known('');
  }

  #primary(word: Arg): Test {
    const { text } = word;
    if (RUNS.test(text)) return this.#command(word);
    if (Object.hasOwn(ACTIONS, text))
      return this.#action({ word, values: Array.from({ length: ACTIONS[text] ?? 0 }, () => this.#value()) }, true);
    if (text === '-type') return typeTest(this.#value());
    if (text === '-false') return () => false;
    if (this.#setting(text)) return () => true;

    this.isSelective = true;
    const [, ignoresCase, subject] = /^-(i)?(name|path|wholename|regex)$/.exec(text) ?? [];
    if (subject === undefined) {
      if (VALUE_TESTS.test(text)) this.#value();
      else if (!PLAIN_TESTS.test(text)) this.fault ??= word;
      return () => undefined;
    }
    const [pattern, syntax] = [this.#value(), this.#syntax];
    if (subject === 'name' && pattern.known) this.names.push(pattern.text);
    const test =
      subject === 'regex'
        ? syntax && regexTest(pattern, syntax, !!ignoresCase, true)
        : globTest(pattern, !!ignoresCase);
    return (found) => test?.(subject === 'name' ? found.name : found.path);
  }

  #setting(text: string): boolean {
    if (SETTINGS.test(text)) this.settings.add(text);
    else if (text === '-mindepth') this.minDepth = Number(this.#value().text) || 0;
    else if (text === '-maxdepth') this.maxDepth = Number(/^\d+$/.exec(this.#value().text)?.[0] ?? Infinity);
    else if (text === '-regextype') this.#syntax = /extended|egrep/.test(this.#value().text) ? 'extended' : undefined;
    else return false;
    return true;
  }

  #command(word: Arg): Test {
    const values: Arg[] = [];
    for (let next = this.#pending.pop(); next !== undefined; next = this.#pending.pop()) {
      const isBatch = next.text === '+' && values.at(-1)?.text.includes('{}') === true;
      if (isBatch || next.text === ';') return this.#action({ word, values, isBatch }, isBatch || undefined);
      // It could be the `;` that ends the command, and so make the words after it part of the expression.
      if (!next.known && next.splits) this.fault ??= next;
      values.push(next);
    }
    this.fault ??= word;
    return this.#action({ word, values }, undefined);
  }

  #action(action: Action, result: Maybe): Test {
    this.actions.push(action);
    return (_found, isCertain, act) => {
      act(action, isCertain);
      return result;
    };
  }
}

/** `second` is tried unless `first` gives the answer that settles the matter. */
function unless(settles: boolean, first: Test, second: Test): Test {
  return (found, isCertain, act) => {
    const left = first(found, isCertain, act);
    if (left === settles) return left;
    const right = second(found, isCertain && left !== undefined, act);
    return left === undefined && right !== settles ? undefined : right;
  };
}

function typeTest(letters: Arg): Test {
  if (!letters.known || /[^fdl,]/.test(letters.text)) return () => undefined;
  return ({ type }) =>
    type === 'missing' ? undefined : letters.text.includes({ file: 'f', folder: 'd', link: 'l' }[type]);
}
