// Finds where wildcard patterns begin to match. A repeated search costs one `stat` a folder.
import { GuardError } from '../../core/errors.ts';
import type { Glob } from '../../core/match/glob.ts';
import { isWithin, type ResolvedPath } from '../../core/paths.ts';
import { printable } from '../../core/text.ts';
import { type Listing, ListingCache } from '../../gate/tree-listing.ts';
import { WalkBudget, WalkCutShort } from '../../gate/tree-walk.ts';
import type { Assessor } from './assessor.ts';
import { isLeftToBackend } from './system.ts';

interface Limits {
  readonly depth?: number;
  readonly folders?: number;
}

/** A folder waiting to be listed, and the patterns that could begin to match in it. */
interface Stop {
  readonly folder: string;
  readonly globs: readonly Glob[];
}

interface Visit {
  readonly matches: readonly string[];
  readonly next: readonly Stop[];
}

const MAX_PATTERN_SETS = 4;
const caches = new Map<string, ListingCache>();
const visits = new WeakMap<Listing, Visit>();

export class Search {
  /** The matches and their folders, since what `*` matches in a folder can differ from what lies deeper. */
  readonly found = new Set<string>();
  readonly #globs: readonly Glob[];
  readonly #assessor: Assessor;
  readonly #listings: ListingCache;
  readonly #budget = new WalkBudget();
  readonly #searchedInFull = new Set<string>();

  constructor(globs: readonly Glob[], assessor: Assessor) {
    this.#globs = globs;
    this.#assessor = assessor;
    const patterns = JSON.stringify(globs.map(({ base, shape }) => [base, shape]));
    if (!caches.has(patterns) && caches.size >= MAX_PATTERN_SETS) caches.clear();
    this.#listings = caches.get(patterns) ?? new ListingCache();
    caches.set(patterns, this.#listings);
  }

  /** Goes nearest first. Without limits it sees everything, or throws. */
  walk(start: string, { depth = Infinity, folders = Infinity }: Limits): void {
    const top = this.#assessor.resolve(start);
    if (top?.type !== 'folder' || [...this.#searchedInFull].some((done) => isWithin(top.real, done))) return;
    try {
      this.#walk(top, depth, folders);
    } catch (error) {
      if (!(error instanceof WalkCutShort)) throw error;
      throw new GuardError(printable(`cannot find the protected files in ${top.real}: ${error.message}`));
    }
    if (depth === Infinity && folders === Infinity) this.#searchedInFull.add(top.real);
  }

  #walk({ real, folds }: ResolvedPath, depth: number, folders: number): void {
    const relevant = this.#globs.filter((glob) => glob.mayMatchBelow(real, folds));
    let [stops, left] = [stopAt(real, relevant, folds), folders];
    for (let level = 0; level < depth && stops.length > 0; level++) {
      const due = stops.filter(({ folder }) => !this.#searchedInFull.has(folder)).slice(0, left);
      left -= due.length;
      stops = [];
      for (const stop of due) {
        const { matches, next } = this.#visit(stop, folds);
        // Such a name cannot be handed to a sandbox, nor such a folder listed.
        if (depth === Infinity && folders === Infinity && [stop.folder, ...matches].some(isGarbled))
          throw new WalkCutShort(`a name in ${stop.folder} is not UTF-8`);
        for (const path of matches) this.found.add(path).add(stop.folder);
        for (const each of next) stops.push(each);
      }
    }
  }

  #visit({ folder, globs }: Stop, folds: boolean): Visit {
    const pathOf = (name: string): string => (folder === '/' ? `/${name}` : `${folder}/${name}`);
    // Each name is tried as a folder's: a link may lead to one, and what matches a file matches a folder too.
    const isMatch = (name: string): boolean => globs.some((glob) => glob.matches(pathOf(name), true, folds));
    const listing = this.#listings.list(folder, folder, isMatch);
    this.#budget.spend(listing.cost);
    const known = visits.get(listing);
    if (known) return known;
    const visit = {
      matches: [...listing.suspects, ...listing.folders.filter(isMatch)].map(pathOf),
      next: listing.folders.flatMap((name) => stopAt(pathOf(name), globs, folds)),
    };
    visits.set(listing, visit);
    return visit;
  }
}

/** Below its match, a pattern for a whole subtree has nothing new to say. */
function stopAt(folder: string, globs: readonly Glob[], folds: boolean): Stop[] {
  const open = globs.filter((glob) => !(glob.shape.subtree && glob.matches(folder, true, folds)));
  if (open.length === 0 || isLeftToBackend(folder)) return [];
  return [{ folder, globs: open.length === globs.length ? globs : open }];
}

const isGarbled = (path: string): boolean => path.includes('\ufffd');
