// Finds the files whose values are secrets. A repeated search costs one `stat` a folder.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Verdict } from '../../core/access.ts';
import type { Caller } from '../../core/call.ts';
import { GuardError } from '../../core/errors.ts';
import { FileView } from '../../core/file-view.ts';
import type { Locations } from '../../core/locations.ts';
import type { Glob } from '../../core/match/glob.ts';
import { foldersAbove, isWithin, resolvePath } from '../../core/paths.ts';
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

interface Visit {
  readonly denied: readonly Source[];
  readonly folders: readonly string[];
}

const listings = new ListingCache();

/** The denied credential files of one policy, as one caller meets them. */
export class Sources {
  readonly policy: Policy | undefined;
  readonly #locations: Locations;
  readonly #hearing: Hearing | undefined;
  /** The files and folders that denials spell out, and the usual stores. */
  readonly #named: readonly string[];
  readonly #hermesKeys: readonly string[];
  readonly #workspaces: readonly string[];
  readonly #restrictions: readonly Glob[];
  readonly #visits = new WeakMap<Listing, Visit>();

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
    this.#restrictions = policy?.restrictions('read', caller.channel) ?? [];
    const { userHome, hermesHome, hermesRoot } = locations;
    this.#named = [...new Set([...basesOf('deny'), ...HOME_STORES.map((name) => join(userHome, name))])];
    this.#hermesKeys = [hermesHome, hermesRoot].flatMap((home) => HERMES_KEYS.map((name) => join(home, name)));
    this.#workspaces = basesOf('allow').filter((base) => !this.#isShared(base));
  }

  /** Hermes's own keys, then the files in and around these working folders and in the stores, the likeliest first. */
  find(cwds: readonly string[]): string[] {
    const { userHome } = this.#locations;
    const view = new FileView();
    const named = this.#named.filter((path) => view.stat(path));
    const isFolder = (path: string): boolean => view.entry(path).type === 'folder';
    const found = this.#search([
      ...named.filter((path) => view.entry(path).type !== 'file').map((folder): Start => [folder, FOLDERS.store]),
      [userHome, FOLDERS.alone],
      ...cwds.flatMap((cwd) => this.#around(cwd)),
      ...this.#workspaces.map((folder): Start => [folder, FOLDERS.project]),
    ]);
    return [
      ...this.#hermesKeys,
      ...named.filter((path) => !isFolder(path) && this.#isDenied({ path, rank: 0 }, view)),
      ...found.sort((a, b) => a.rank - b.rank).map(({ path }) => path),
    ];
  }

  /** Whether a file that was found under an earlier policy still counts. */
  has(path: string): boolean {
    return this.#hermesKeys.includes(path) || this.#isDenied({ path, rank: credentialRank(path) ?? 0 }, new FileView());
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
    const [visits, searched] = [new Map<string, Visit>(), new Map<string, number>()];
    for (const [start, limit] of starts) {
      if (limit <= (searched.get(start) ?? 0)) continue;
      searched.set(start, limit);
      const queue = [start];
      for (const folder of queue) {
        if (KERNEL.test(folder) || visits.size >= MAX_FOLDERS) continue;
        const visit = visits.get(folder) ?? this.#visit(folder);
        visits.set(folder, visit);
        queue.push(...visit.folders.slice(0, limit - queue.length));
      }
    }
    return [...visits.values()].flatMap(({ denied }) => denied);
  }

  #visit(folder: string): Visit {
    const pathOf = (name: string): string => (folder === '/' ? `/${name}` : `${folder}/${name}`);
    const listing = listings.list(folder, folder, (name) => credentialRank(pathOf(name)) !== undefined);
    const known = this.#visits.get(listing);
    if (known) return known;
    const view = new FileView();
    const suspects = listing.suspects
      .map(pathOf)
      .map((path) => ({ path, rank: credentialRank(path) ?? MERE_SETTINGS }));
    const visit = {
      denied: suspects.filter((source) => this.#isDenied(source, view)),
      folders: listing.folders.filter((name) => !DEPENDENCIES.test(name)).map(pathOf),
    };
    this.#visits.set(listing, visit);
    return visit;
  }

  /** A default of deny takes in every `package.json`, so mere settings count only where a rule denies them. */
  #isDenied({ path, rank }: Source, view: FileView): boolean {
    if (this.#hearing === undefined) return rank < MERE_SETTINGS;
    if (rank === MERE_SETTINGS && !this.#restrictions.some((glob) => glob.matches(path, false, true))) return false;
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
