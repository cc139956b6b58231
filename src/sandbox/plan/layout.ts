import { dirname } from 'node:path';
import { GuardError } from '../../core/errors.ts';
import { listFolder } from '../../core/file-view.ts';
import { canonicalise, childPath, type ResolvedPath } from '../../core/paths.ts';
import type { Assessor } from './assessor.ts';
import type { Reach, Region } from './confinement.ts';
import { isLeftToBackend } from './system.ts';

/** Each is a mount, and bubblewrap takes 9000 arguments at most. */
const MAX_REGIONS = 1500;
const STRICTNESS: readonly Reach[] = ['writable', 'scratch', 'read-only', 'hidden'];
const ROOT: Region = { path: canonicalise('/'), isFolder: true, reach: 'read-only', rule: 'builtin:sandbox' };

/** The regions of one confinement, while they are being worked out. */
export class Layout {
  readonly #assessor: Assessor;
  readonly #regions = new Map<string, Region>();

  constructor(assessor: Assessor) {
    this.#assessor = assessor;
  }

  /** The region that decides about a real path. */
  around(path: string): Region {
    return this.#regions.get(path) ?? (path === '/' ? ROOT : this.around(dirname(path)));
  }

  /** Gives an existing path what the policy says. Of two names for one file, the stricter holds. */
  assess(name: string): void {
    const path = this.#existing(name);
    if (path === undefined) return;
    const [region, known] = [this.#assessor.regionAt(path), this.#regions.get(path.real)];
    if (path.real === '/' && path.spelt !== '/') return;
    if (path.real === '/' && region.reach === 'hidden')
      for (const child of this.children(path.real)) this.assess(child);
    else if (!known || STRICTNESS.indexOf(region.reach) > STRICTNESS.indexOf(known.reach))
      this.#regions.set(path.real, region);
  }

  /** Gives an existing path this reach, whatever the policy says. */
  set(name: string, reach: Reach, rule: string): void {
    const path = this.#existing(name);
    if (path) this.#regions.set(path.real, { path: path.real, isFolder: path.type === 'folder', reach, rule });
  }

  /** Makes an existing path readable, if it is not. */
  reveal(name: string, rule: string): void {
    const path = this.#existing(name);
    if (path && this.around(path.real).reach === 'hidden') this.set(path.real, 'read-only', rule);
  }

  /** Changes whether entries can come and go in a folder, while the `kept` ones stay as they are. */
  setEntries(folder: string, reach: Reach, rule: string, kept: readonly string[]): void {
    for (const child of kept) this.set(child, this.around(child).reach, this.around(child).rule);
    this.set(folder, reach, rule);
  }

  /** No entry can come or go in an existing folder, and each that is there gets what the policy says. */
  seal(name: string, rule: string): void {
    const folder = this.#existing(name);
    if (folder?.type !== 'folder') return;
    const children = this.children(folder.real);
    for (const child of children) this.assess(child);
    this.setEntries(folder.real, 'read-only', rule, children);
  }

  /** Lets a writable path be removed or replaced, now that its folder is writable too. */
  release(path: string): void {
    if (this.#regions.get(path)?.reach === 'writable' && this.around(dirname(path)).reach === 'writable')
      this.#regions.delete(path);
  }

  /** Links are left out: what they lead to has a place of its own. */
  children(folder: string): string[] {
    const entries = listFolder(folder).filter((entry) => !entry.isSymbolicLink());
    return entries.map(({ name }) => childPath(canonicalise(folder), name));
  }

  /** Drops each region that says the same as the one around it. */
  simplify(): void {
    for (const { path, reach } of this.#regions.values()) {
      if (reach === (path === '/' ? ROOT : this.around(dirname(path))).reach) this.#regions.delete(path);
    }
  }

  /**
   * The finished list. A region cannot be renamed, so each writable folder above a protected path becomes one too:
   * moved elsewhere, the path might match no rule when the next command starts.
   */
  regions(): Region[] {
    for (const { path, reach } of [...this.#regions.values()]) {
      for (let folder = dirname(path); reach !== 'writable' && folder !== '/'; folder = dirname(folder)) {
        const outer = this.around(folder);
        if (outer.reach === 'writable') this.#regions.set(folder, { ...outer, path: canonicalise(folder) });
      }
    }
    if (this.#regions.size > MAX_REGIONS) {
      throw new GuardError(
        `the policy singles out over ${MAX_REGIONS} paths here, too many for a sandbox; name their folders instead`,
      );
    }
    return [...this.#regions.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  #existing(name: string): ResolvedPath | undefined {
    if (this.#assessor.view.stat(name) === undefined) return undefined;
    const path = this.#assessor.resolve(name);
    return path === undefined || path.type === 'missing' || isLeftToBackend(path.real) ? undefined : path;
  }
}
