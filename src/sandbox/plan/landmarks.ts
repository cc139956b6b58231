// Expands patterns into the paths at which the verdict may differ from that on the folder around them.
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { GuardError } from '../../core/errors.ts';
import type { Glob } from '../../core/match/glob.ts';
import { isWithin, type ResolvedPath } from '../../core/paths.ts';
import { printable } from '../../core/text.ts';
import { ListingCache } from '../../gate/tree-listing.ts';
import { WalkBudget, WalkCutShort } from '../../gate/tree-walk.ts';
import type { Assessor } from './assessor.ts';
import { isBackends, SYSTEM_FOLDERS } from './system.ts';

/** How many folders are searched, nearest first, in a place that is too wide to search in full for each command. */
const NEARBY_FOLDERS = 400;
const listings = new ListingCache();

/** `wide` are the shared folders, such as the home folder. They and all above them are searched only near the top. */
export function findLandmarks(assessor: Assessor, cwd: string, wide: readonly string[]): string[] {
  const onFiles = (scope: Assessor['allowances'][number]): readonly Glob[] =>
    scope.actions.has('read') || scope.actions.has('write') ? [...(scope.globs ?? []), ...scope.exceptions] : [];
  const allowed = assessor.allowances.flatMap(onFiles);
  const globs = [...allowed, ...assessor.restrictions.flatMap(onFiles)].filter(({ base }) => !isBackends(base));
  const [fixed, wild] = [globs.filter((glob) => !isWild(glob)), globs.filter(isWild)];
  const search = new Search(wild, assessor);

  const isWide = (folder: string): boolean => [...wide, ...SYSTEM_FOLDERS].some((each) => isWithin(each, folder));
  const deep = [...allowed.filter(({ shape }) => shape.subtree), ...wild.filter(hasGlobstar)].map(({ base }) => base);
  for (const top of [cwd, ...deep].filter((folder) => !isWide(folder))) search.walk(top, {});
  for (const top of new Set([cwd, ...wide, ...deep])) if (top !== '/') search.walk(top, { folders: NEARBY_FOLDERS });
  for (const { base, shape } of wild.filter((glob) => !hasGlobstar(glob)))
    search.walk(base, { depth: shape.rest.length });
  for (let above = cwd; above !== '/'; above = dirname(above)) search.walk(dirname(above), { depth: 1 });
  return [...new Set([...fixed.map(({ base }) => base), ...wild.map(({ base }) => base), ...search.found])];
}

const isWild = ({ shape }: Glob): boolean => shape.rest.length > 0;
const hasGlobstar = ({ shape }: Glob): boolean => shape.rest.includes('**');

interface Limits {
  readonly depth?: number;
  readonly folders?: number;
}

class Search {
  readonly found = new Set<string>();
  readonly #globs: readonly Glob[];
  readonly #assessor: Assessor;
  readonly #budget = new WalkBudget();
  readonly #searchedInFull = new Set<string>();
  /** Stands for the patterns in the keys of cached listings. */
  readonly #fingerprint: string;

  constructor(globs: readonly Glob[], assessor: Assessor) {
    this.#globs = globs;
    this.#assessor = assessor;
    const patterns = JSON.stringify(globs.map(({ base, shape }) => [base, shape]));
    this.#fingerprint = createHash('sha256').update(patterns).digest('base64');
  }

  walk(start: string, limits: Limits): void {
    const top = this.#assessor.resolve(start);
    if (top?.type !== 'folder' || [...this.#searchedInFull].some((done) => isWithin(top.real, done))) return;
    try {
      this.#walk(top, limits);
    } catch (error) {
      if (!(error instanceof WalkCutShort)) throw error;
      throw new GuardError(`cannot find the protected files in ${printable(top.real)}: ${printable(error.message)}`);
    }
    if (limits.depth === undefined && limits.folders === undefined) this.#searchedInFull.add(top.real);
  }

  #walk({ real, folds }: ResolvedPath, { depth = Infinity, folders = Infinity }: Limits): void {
    // Below its match, a pattern for a whole subtree has nothing new to say.
    const stillOpen = (globs: readonly Glob[], folder: string): Glob[] =>
      globs.filter((glob) => !(glob.shape.subtree && glob.matches(folder, true, folds)));
    const relevant = this.#globs.filter((glob) => glob.mayMatchBelow(real, folds));
    const queue = [{ folder: real as string, level: 1, globs: stillOpen(relevant, real) }];
    for (const { folder, level, globs } of queue) {
      if (globs.length === 0 || this.#searchedInFull.has(folder) || isBackends(folder)) continue;
      const prefix = folder === '/' ? '/' : `${folder}/`;
      const matches = (name: string, isFolder: boolean): boolean =>
        globs.some((glob) => glob.matches(prefix + name, isFolder, folds));
      // A link may lead to a folder, and what matches a file matches a folder of that name too.
      const listing = listings.list(folder, this.#fingerprint + folder, (name) => matches(name, true));
      this.#budget.spend(listing.cost);
      for (const name of listing.suspects) this.#add(prefix + name);
      for (const name of listing.folders) {
        const [path, isMatch] = [prefix + name, matches(name, true)];
        if (isMatch) this.#add(path);
        if (name.includes('\ufffd') && folders === Infinity && depth === Infinity) throw notUtf8(folder);
        if (level < depth && queue.length < folders)
          queue.push({ folder: path, level: level + 1, globs: isMatch ? stillOpen(globs, path) : globs });
      }
    }
  }

  #add(path: string): void {
    if (path.includes('\ufffd')) throw notUtf8(dirname(path));
    this.found.add(path);
    // What `*` matches in a folder can differ from what lies deeper.
    this.found.add(dirname(path));
  }
}

function notUtf8(folder: string): WalkCutShort {
  return new WalkCutShort(`a name in ${folder} is not UTF-8`);
}
