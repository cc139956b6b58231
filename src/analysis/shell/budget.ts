import type { SyntaxNode } from 'unbash';
import { GuardError } from '../../core/errors.ts';
import { unlessSlowerThan } from '../../core/time-limit.ts';
import type { Outcome } from './outcome.ts';

export class TooComplex extends GuardError {}

const EXACT_STEPS = 2000;
const CHARACTERS_A_STEP = 200;
const WORDS_A_STEP = 10;
const MAX_SECONDS = 4;

/** How many more steps analysis may take: commands followed, words made, and names listed for globs. */
export class Budget {
  readonly #steps: number;
  #left: number;
  readonly #followed = new Map<SyntaxNode, Set<string>>();
  /** Scripts draw on a budget of their own, so that a long one cannot use up the line's. */
  readonly forScripts: Budget;

  constructor(steps: number, forScripts?: Budget) {
    this.#steps = steps;
    this.#left = steps;
    this.forScripts = forScripts ?? this;
  }

  /** A script that has taken this long is followed with its branches merged, so that its end is still reached. */
  get isShort(): boolean {
    return this.forScripts === this && this.#steps - this.#left > EXACT_STEPS;
  }

  /** Whether steps are short and this function has been followed for such a call before. */
  canSkip(body: SyntaxNode, call: string): boolean {
    const calls = this.#followed.get(body) ?? new Set();
    const isRepeat = calls.has(call);
    this.#followed.set(body, calls.add(call));
    return isRepeat && this.isShort;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new TooComplex('it takes too many steps to follow');
  }

  /** Expansions can double a value at every command. */
  spendOnWords(words: readonly { readonly text: string }[]): void {
    this.spend(words.reduce((steps, { text }) => steps + 1 / WORDS_A_STEP + text.length / CHARACTERS_A_STEP, 0));
  }

  /** For work that steps do not measure. Once it has had to be stopped, nothing is left. */
  timed(follow: () => Outcome): Outcome {
    const outcome = unlessSlowerThan(MAX_SECONDS * 1000, follow);
    if (outcome) return outcome;
    this.#left = 0;
    throw new TooComplex(`it takes more than ${MAX_SECONDS} seconds to follow`);
  }
}
