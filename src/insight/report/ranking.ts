import { clip } from '../../core/text.ts';

const MAX_NAMES = 10_000;
const MAX_NAME_LENGTH = 200;
const SHOWN = 10;

export interface Ranked {
  readonly name: string;
  readonly count: number;
}

/** Counts names in bounded memory: when there are too many, the rarer half is forgotten. */
export class Ranking {
  /** Whether a count may be too low for that reason. */
  hasForgotten = false;
  readonly #counts = new Map<string, number>();

  /** Counts each name once, however often it is given. */
  add(names: readonly string[]): void {
    for (const name of new Set(names.map((each) => clip(each, MAX_NAME_LENGTH))))
      this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    if (this.#counts.size <= MAX_NAMES) return;
    // Among equals the oldest go, so that a newcomer has time to rise.
    for (const { name } of this.#all()
      .sort((a, b) => a.count - b.count)
      .slice(0, MAX_NAMES / 2))
      this.#counts.delete(name);
    this.hasForgotten = true;
  }

  top(): Ranked[] {
    return this.#all()
      .sort((a, b) => b.count - a.count)
      .slice(0, SHOWN);
  }

  #all(): Ranked[] {
    return Array.from(this.#counts, ([name, count]) => ({ name, count }));
  }
}
