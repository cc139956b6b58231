import { statSync } from 'node:fs';
import { messageOf } from './errors.ts';

/** What `load` gives back: the value, and what it depends on besides the watched files. */
export interface Loaded<Value> {
  readonly value: Value;
  readonly isStale?: (() => boolean) | undefined;
}

/** Within one tick of a coarse file-system clock, a second write can leave the same stamp as the first. */
const CLOCK_TICK_MS = 20;

/** A value made from files, and made again whenever one of them changes. Costs one `stat` a file. */
export class Watched<Value> {
  readonly #load: (watch: (path: string) => void) => Loaded<Value>;
  #stamps = new Map<string, string | undefined>();
  #loaded: Loaded<Value> | undefined;
  #held: { loaded?: Loaded<Value> } | undefined;

  /** `load` calls `watch` before it reads each path. */
  constructor(load: (watch: (path: string) => void) => Loaded<Value>) {
    this.#load = load;
  }

  get current(): Value {
    if (this.#held === undefined) return this.#look().value;
    this.#held.loaded ??= this.#look();
    return this.#held.loaded.value;
  }

  /** The files are looked at once during `work`, when it first asks. */
  hold<Result>(work: () => Result): Result {
    if (this.#held !== undefined) return work();
    this.#held = {};
    try {
      return work();
    } finally {
      this.#held = undefined;
    }
  }

  #look(): Loaded<Value> {
    if (this.#loaded !== undefined && !this.#hasChanged() && !this.#loaded.isStale?.()) return this.#loaded;
    this.#loaded = undefined;
    this.#stamps = new Map();
    this.#loaded = this.#load((path) => this.#stamps.set(path, stampOf(path)));
    return this.#loaded;
  }

  #hasChanged(): boolean {
    for (const [path, stamp] of this.#stamps) if (stamp === undefined || stamp !== stampOf(path)) return true;
    return false;
  }
}

/** Undefined while the file is too fresh for its stamp to be trusted. */
export function stampOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats === undefined) return 'missing';
    const tick = stats.ctimeMs % 1000 === 0 ? 2000 : CLOCK_TICK_MS;
    return Math.abs(Date.now() - stats.ctimeMs) < tick ? undefined : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  } catch (error) {
    return messageOf(error);
  }
}
