import { GuardError } from '../errors.ts';
import { literalOf, matchesWildcard, type Wildcard } from './wildcard.ts';

const TOKEN = /\s+|\\.|'[^']*'|"(?:[^"\\]|\\.)*"|[^\s\\'"]+/gsy;

export function baseName(program: string): string {
  return program.slice(program.lastIndexOf('/') + 1);
}

/** The pattern that matches just these words. */
export function exactCommand(words: readonly string[]): string {
  return words
    .map((word) => (/^$|[\s'"]/.test(word) ? `"${word.replace(/["\\*]/g, '\\$&')}"` : word.replace(/[\\*]/g, '\\$&')))
    .join(' ');
}

/** Words, split and quoted as in a shell. `*` is any text within a word; alone at the end, any remaining words. */
export class CommandPattern {
  readonly #words: readonly Wildcard[];
  readonly #takesMore: boolean;

  constructor(source: string) {
    const words = splitWords(source);
    if (words.length === 0) throw new GuardError('a command needs at least one word');
    this.#takesMore = words.at(-1)?.join('*') === '*' && words.at(-1)?.length === 2;
    this.#words = this.#takesMore ? words.slice(0, -1) : words;
  }

  get isExact(): boolean {
    return !this.#takesMore && this.#words.every((word) => word.length === 1);
  }

  /** The program's base name, with the second word if that is fixed too. */
  get key(): string | undefined {
    const [program, second] = [literalOf(this.#words[0]), literalOf(this.#words[1])];
    if (program === undefined) return undefined;
    return second === undefined ? baseName(program) : `${baseName(program)} ${second}`;
  }

  /** Commands that it matches, with the filler for each wildcard. The shortest comes first. */
  examples(filler: string): string[][] {
    const words = this.#words.map((word) => word.join(filler));
    return this.#takesMore ? [words, [...words, filler, filler, filler]] : [words];
  }

  get specificity(): number {
    return 2 * this.#words.flat().join('').length + (this.#takesMore ? 0 : 1);
  }

  /** A denial knows a program by its base name; an allowance must never take `./ls` for `ls`. */
  matches(words: readonly string[], byBaseName: boolean): boolean {
    if (this.#takesMore ? words.length < this.#words.length : words.length !== this.#words.length) return false;
    return this.#words.every((pattern, index) => {
      const word = words[index] ?? '';
      if (matchesWildcard(pattern, word)) return true;
      if (index > 0 || !byBaseName) return false;
      const program = literalOf(pattern);
      return matchesWildcard(program === undefined ? pattern : [baseName(program)], baseName(word));
    });
  }
}

function splitWords(source: string): Wildcard[] {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.join('').length < source.length) throw new GuardError('a quote is not closed, or a backslash ends it');
  const words: string[][] = [];
  let word: string[] | undefined;
  for (const token of tokens) {
    if (/^\s/.test(token)) {
      word = undefined;
      continue;
    }
    if (word === undefined) {
      word = [''];
      words.push(word);
    }
    const [first, ...others] = piecesOf(token);
    word.push(`${word.pop()}${first}`, ...others);
  }
  return words;
}

/** Quotes hide a star, as in a shell. */
function piecesOf(token: string): string[] {
  if (token.startsWith('\\')) return [token.slice(1)];
  if (token.startsWith("'")) return [token.slice(1, -1)];
  if (token.startsWith('"')) return [token.slice(1, -1).replace(/\\(["\\*$`])/g, '$1')];
  return token.split('*');
}
