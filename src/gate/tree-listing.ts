import { listFolder } from '../core/file-view.ts';
import { stampOf } from '../core/watched.ts';

/** What a walk needs from one folder. */
export interface Listing {
  readonly folders: readonly string[];
  readonly links: readonly string[];
  /** The files and links that a stricter rule could match. */
  readonly suspects: readonly string[];
  /** How many entries were read from disk for it this time. */
  readonly cost: number;
}

/** Keeps the cache to a few tens of megabytes. */
const MAX_NAMES = 150_000;

/** Listings that stay good until their folder changes, so that a repeated search costs one `stat` a folder. */
export class ListingCache {
  readonly #listings = new Map<string, { stamp: string; listing: Listing }>();
  #names = 0;

  /** `key` stands for everything besides the folder's entries that `isSuspect` depends on. */
  list(folder: string, key: string, isSuspect: (name: string) => boolean): Listing {
    const stamp = stampOf(folder);
    const cached = this.#listings.get(key);
    if (cached !== undefined && cached.stamp === stamp) return cached.listing;

    const listing = readListing(folder, isSuspect);
    this.#names += 1 + listing.folders.length + listing.links.length + listing.suspects.length;
    if (this.#names > MAX_NAMES) {
      this.#listings.clear();
      this.#names = 0;
    }
    if (stamp !== undefined) this.#listings.set(key, { stamp, listing: { ...listing, cost: 1 } });
    return listing;
  }
}

export function readListing(folder: string, isSuspect: (name: string) => boolean): Listing {
  const entries = listFolder(folder);
  return {
    folders: entries.filter((entry) => entry.isDirectory()).map(({ name }) => name),
    links: entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => name),
    suspects: entries.filter((entry) => !entry.isDirectory() && isSuspect(entry.name)).map(({ name }) => name),
    cost: 1 + entries.length,
  };
}
