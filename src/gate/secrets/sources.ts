// Finds the files whose values are secrets. A repeated search costs one `stat` a folder.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Verdict } from '../../core/access.ts';
import type { Caller } from '../../core/call.ts';
import { GuardError } from '../../core/errors.ts';
import { FileView } from '../../core/file-view.ts';
import type { Locations } from '../../core/locations.ts';
import { isWithin, resolvePath } from '../../core/paths.ts';
import { evaluate } from '../../policy/evaluate.ts';
import type { Policy } from '../../policy/policy.ts';
import { isFinal } from '../decision.ts';
import { Hearing } from '../hearing.ts';
import { type Listing, ListingCache } from '../tree-listing.ts';
import { credentialRank, MERE_SETTINGS } from './credential-names.ts';

/** How many folders are searched from each start, nearest first. */
const FOLDERS = { project: 3000, shared: 100, store: 50, alone: 1 } as const;
const MAX_FOLDERS = 10_000;
const DEPENDENCIES = /^(?:node_modules|site-packages|__pycache__|\.git|\.hg|\.cache|\.?venv|\.tox)$/;
const KERNEL = /^\/(?:proc|sys|dev)(?:\/|$)/;
const HERMES_KEYS = ['.env', 'auth.json', '.anthropic_oauth.json', 'shared/nous_auth.json'];
const HOME_STORES = ['.ssh', '.aws', '.kube', '.docker', '.config/gh'];

type Start = readonly [folder: string, folders: number];

interface Source {
  readonly path: string;
  readonly rank: number;
}

const listings = new ListingCache();

/** The denied credential files of one policy, as one caller meets them. */
export class Sources {
  readonly policy: Policy | undefined;
  readonly #locations: Locations;
  readonly #hearing: Hearing | undefined;
  /** The files and folders that denials spell out. */
  readonly #named: readonly string[];
  readonly #workspaces: readonly string[];
  readonly #denied = new WeakMap<Listing, readonly Source[]>();

  /** Without a policy, everything counts as denied. */
  constructor(policy: Policy | undefined, caller: Caller, locations: Locations) {
    const reads = policy?.parts.rules.filter(({ scope }) => scope.actions.has('read') && scope.coversCaller(caller));
    const basesOf = (effect: Verdict): string[] => {
      const globs = reads?.flatMap((rule) => (rule.effect === effect && rule.scope.globs) || []);
      return [...new Set(globs?.map(({ base }) => base))].filter((base) => base !== '/' && !KERNEL.test(base));
    };
    this.policy = policy;
    this.#locations = locations;
    this.#hearing = policy && new Hearing({ ...caller, tool: 'read_file', args: {} }, policy, { covering: () => [] });
    this.#named = basesOf('deny');
    this.#workspaces = basesOf('allow').filter((base) => !this.#isShared(base));
  }

  /** Hermes's own keys, then the files in and around these working folders and in the stores, the likeliest first. */
  find(cwds: readonly string[]): string[] {
    const { hermesHome, hermesRoot, userHome } = this.#locations;
    const view = new FileView();
    const named = [...this.#named, ...HOME_STORES.map((name) => join(userHome, name))].filter((path) =>
      view.stat(path),
    );
    const isFolder = (path: string): boolean => view.entry(path).type === 'folder';
    const found = this.#search([
      ...named.filter((path) => view.entry(path).type !== 'file').map((folder): Start => [folder, FOLDERS.store]),
      [userHome, FOLDERS.alone],
      ...cwds.flatMap((cwd) => this.#around(cwd)),
      ...this.#workspaces.map((folder): Start => [folder, FOLDERS.project]),
    ]);
    return [
      ...[hermesHome, hermesRoot].flatMap((home) => HERMES_KEYS.map((name) => join(home, name))),
      ...named.filter((path) => !isFolder(path) && this.#isDenied({ path, rank: 0 }, view)),
      ...found.sort((a, b) => a.rank - b.rank).map(({ path }) => path),
    ];
  }

  #around(cwd: string): Start[] {
    const above = foldersAbove(cwd);
    const repository = above.find((folder) => !this.#isShared(folder) && existsSync(join(folder, '.git')));
    return [
      [cwd, this.#isShared(cwd) ? FOLDERS.shared : FOLDERS.project],
      ...above.map((folder): Start => [folder, folder === repository ? FOLDERS.project : FOLDERS.alone]),
    ];
  }

  #search(starts: readonly Start[]): Source[] {
    const listed = new Map<string, Listing>();
    for (const [start, limit] of starts) {
      const queue = [start];
      for (const folder of queue) {
        if (KERNEL.test(folder) || listed.size >= MAX_FOLDERS) continue;
        const isSuspect = (name: string): boolean => credentialRank(join(folder, name)) !== undefined;
        const listing = listed.get(folder) ?? listings.list(folder, folder, isSuspect);
        listed.set(folder, listing);
        for (const name of listing.folders)
          if (queue.length < limit && !DEPENDENCIES.test(name)) queue.push(join(folder, name));
      }
    }
    return [...listed].flatMap(([folder, listing]) => this.#deniedIn(folder, listing));
  }

  #deniedIn(folder: string, listing: Listing): readonly Source[] {
    const known = this.#denied.get(listing);
    if (known) return known;
    const view = new FileView();
    const denied = listing.suspects
      .map((name) => join(folder, name))
      .map((path) => ({ path, rank: credentialRank(path) ?? MERE_SETTINGS }))
      .filter((source) => this.#isDenied(source, view));
    this.#denied.set(listing, denied);
    return denied;
  }

  /** A default of deny takes in every `package.json`, so mere settings count only where a rule denies them. */
  #isDenied({ path, rank }: Source, view: FileView): boolean {
    if (this.#hearing === undefined) return rank < MERE_SETTINGS;
    try {
      const ruling = evaluate(this.#hearing.question({ type: 'file', action: 'read', path: resolvePath(path, view) }));
      return ruling.verdict === 'deny' && (rank < MERE_SETTINGS || isFinal(ruling));
    } catch (error) {
      // A link that leads nowhere holds nothing.
      if (error instanceof GuardError) return false;
      throw error;
    }
  }

  /** Too wide to be one project. */
  #isShared(folder: string): boolean {
    return isWithin(this.#locations.userHome, folder) || folder === '/tmp' || folder === '/private/tmp';
  }
}

function foldersAbove(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [parent, ...foldersAbove(parent)];
}
