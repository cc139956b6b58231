import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { UpdateError } from '../error.ts';
import { flushFileSystem } from '../records.ts';
import { namesIn, type Site } from './site.ts';
import { copyTree, fingerprintOf } from './tree.ts';

/**
 * Holds the environments that can stand at one place. `kept-X` is a copy that is only ever read. `spare-X` is the
 * folder that was last in use, which a rename brings back. A folder gets either name only when it is complete.
 */
export class Shelf {
  readonly folder: string;
  readonly #home: string;

  /** `home` is where the environment stands when it is in use. */
  constructor(site: Site, home: string) {
    // A rename cannot cross file systems.
    const isNear = deviceOf(site.shelf) === deviceOf(dirname(home));
    this.folder = isNear ? site.shelf : join(dirname(home), '.guard-environments', basename(dirname(site.shelf)));
    this.#home = home;
  }

  /** A new, empty folder, which the next pruning removes. */
  scratch(): string {
    const ignore = join(this.folder, '.gitignore');
    makePrivateFolder(this.folder);
    if (!existsSync(ignore)) writeFileSync(ignore, '*\n');
    const folder = this.#unusedName();
    mkdirSync(folder);
    return folder;
  }

  has(fingerprint: string): boolean {
    return existsSync(this.#kept(fingerprint));
  }

  /** Copies the tree unless the same is kept already, and gives its fingerprint. */
  keep(tree: string = this.#home): string {
    const fingerprint = fingerprintOf(tree, this.#home);
    const changed = `${tree} changed while it was being copied. Wait for any install to end, then try again.`;
    if (!this.has(fingerprint)) this.#copy(tree, this.#kept(fingerprint), fingerprint, changed);
    return fingerprint;
  }

  /** Has the environment ready to be renamed into place, and gives its folder. */
  fetch(fingerprint: string): string {
    const [kept, spare] = [this.#kept(fingerprint), this.#spare(fingerprint)];
    const damaged = `The kept environment ${kept} is damaged. Choose another restore point with --to.`;
    if (!existsSync(spare)) this.#copy(kept, spare, fingerprint, damaged);
    return spare;
  }

  /** Two renames, which need no free space. `current` is the fingerprint of what stands there now, if anything does. */
  putInPlace(tree: string, current: string | undefined): void {
    if (current) renameSync(this.#home, existsSync(this.#spare(current)) ? this.#unusedName() : this.#spare(current));
    mkdirSync(dirname(this.#home), { recursive: true });
    renameSync(tree, this.#home);
  }

  /** Leaves the wanted copies, the newest spare among them, and the copy of the environment in use. */
  prune(wanted: readonly string[], inUse: () => string | undefined): void {
    const spares = wanted.map((each) => this.#spare(each)).filter((folder) => existsSync(folder));
    const [newest] = spares.sort((a, b) => statSync(b).ctimeMs - statSync(a).ctimeMs);
    const staying = [newest, ...wanted.map((each) => this.#kept(each))];
    const unwanted = namesIn(this.folder)
      .filter((name) => /^(kept|spare|scratch)-/.test(name))
      .map((name) => join(this.folder, name))
      .filter((folder) => !staying.includes(folder));
    const current = unwanted.length > 0 ? inUse() : undefined;
    for (const folder of unwanted) {
      if (current && folder === this.#kept(current)) continue;
      // Renamed first, so that a half-deleted folder is never taken for a whole one.
      const doomed = this.#unusedName();
      renameSync(folder, doomed);
      rmSync(doomed, { recursive: true, maxRetries: 3 });
    }
  }

  #copy(from: string, to: string, fingerprint: string, complaint: string): void {
    const copy = this.scratch();
    try {
      copyTree(from, copy);
      if (fingerprintOf(copy, this.#home) !== fingerprint) throw new UpdateError(complaint);
      flushFileSystem(copy);
      renameSync(copy, to);
    } finally {
      rmSync(copy, { recursive: true, force: true });
    }
  }

  #kept(fingerprint: string): string {
    return join(this.folder, `kept-${fingerprint}`);
  }

  #spare(fingerprint: string): string {
    return join(this.folder, `spare-${fingerprint}`);
  }

  #unusedName(): string {
    return join(this.folder, `scratch-${randomUUID().slice(0, 8)}`);
  }
}

function deviceOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.dev ?? deviceOf(dirname(path));
}
