import type { FileAccess, Tree } from '../core/access.ts';
import { elapsedMs } from '../core/clock.ts';
import { GuardError } from '../core/errors.ts';
import { FileView } from '../core/file-view.ts';
import type { Glob } from '../core/match/glob.ts';
import { type CanonicalPath, childPath, type ResolvedPath, resolveIfKnowable } from '../core/paths.ts';
import { ListingCache, readListing } from './tree-listing.ts';

const MAX_ENTRIES = 500_000;
const MAX_MS = 4000;

/** The walk could not see all that the access reaches. */
export class WalkCutShort extends GuardError {}

/** What all the walks of one call may spend together. */
export class WalkBudget {
  #entries = MAX_ENTRIES;
  #deadline: number | undefined;

  spend(entries: number): void {
    this.#entries -= entries;
    this.#deadline ??= elapsedMs() + MAX_MS;
    if (this.#entries < 0 || elapsedMs() > this.#deadline) {
      throw new WalkCutShort(
        `the tree is too large to check (over ${MAX_ENTRIES} entries or ${MAX_MS / 1000} seconds)`,
      );
    }
  }
}

/** A folder waiting to be listed. */
interface Stop {
  readonly relative: string;
  readonly globs: readonly Glob[];
}

const caches = new WeakMap<readonly Glob[], ListingCache>();

/**
 * The files below a tree access that need a verdict of their own, nearest first: those that one of `restrictions`
 * matches, or with `everyFile` all of them. A followed link to a folder comes back as a tree access.
 */
export function* walkTree(
  access: FileAccess,
  tree: Tree,
  restrictions: readonly Glob[],
  everyFile: boolean,
  budget: WalkBudget,
): Generator<FileAccess> {
  const top = access.path;
  const cache = caches.get(restrictions) ?? new ListingCache();
  caches.set(restrictions, cache);
  // A copy into an existing folder writes through the links that are there.
  const meetsLinks = tree.from !== undefined && top.type !== 'missing';
  const view = new FileView();

  const queue: Stop[] = [{ relative: '', globs: restrictions }];
  for (const { relative, globs: inherited } of queue) {
    const [folder, real, spelt] = [
      below(tree.from ?? top.real, relative),
      below(top.real, relative),
      below(top.spelt, relative),
    ];
    const spellings = real === spelt ? [real] : [real, spelt];
    const globs = inherited.filter((glob) => spellings.some((each) => glob.mayMatchBelow(each, top.folds)));
    if (globs.length === 0 && !everyFile && !meetsLinks && !tree.followsLinks) continue;

    const isSuspect = (name: string): boolean =>
      spellings.some((each) => {
        const path = each === '/' ? `/${name}` : `${each}/${name}`;
        return globs.some((glob) => glob.matches(path, false, top.folds));
      });
    const key = folder === real && real === spelt ? folder : `${folder}\0${real}\0${spelt}`;
    const listing = everyFile || meetsLinks ? readListing(folder, () => true) : cache.list(folder, key, isSuspect);
    budget.spend(listing.cost);

    for (const name of tree.followsLinks ? new Set([...listing.suspects, ...listing.links]) : listing.suspects) {
      const inner = relative + name;
      const isLink = listing.links.includes(name);
      const path: ResolvedPath = {
        real: childPath(real, name),
        spelt: childPath(spelt, name),
        type: isLink ? 'link' : 'file',
        folds: top.folds,
      };
      // A link that leads nowhere knowable is judged as the link that it is.
      const target = isLink && tree.followsLinks ? resolveIfKnowable(childPath(folder, name), view) : undefined;
      if (!tree.reaches(inner, target?.type === 'folder')) continue;
      budget.spend(1);

      const reached = tree.from === undefined ? target : meetsLinks ? resolveIfKnowable(path.real, view) : undefined;
      const from = tree.from && target?.real;
      const reaches: Tree['reaches'] = (deeper, isFolder) => tree.reaches(`${inner}/${deeper}`, isFolder);
      const subtree = target?.type === 'folder' ? { from, followsLinks: true, reaches } : undefined;
      yield { ...access, path: reached ? { ...reached, spelt: path.spelt } : path, tree: subtree };
    }
    for (const name of listing.folders) {
      if (!tree.reaches(relative + name, true)) continue;
      if (name.includes('\ufffd')) throw new WalkCutShort(`a folder in ${real} has a name that is not UTF-8`);
      queue.push({ relative: `${relative}${name}/`, globs });
    }
  }
}

function below(top: CanonicalPath, relative: string): CanonicalPath {
  return relative === '' ? top : childPath(top, relative.slice(0, -1));
}
