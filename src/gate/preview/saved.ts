import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync, type Stats } from 'node:fs';
import { relative, resolve } from 'node:path';
import { type Index, readIndex } from '../../analysis/programs/handlers/git/index-file.ts';
import { Survey } from '../../analysis/survey.ts';
import type { Git } from './git.ts';

/** A larger file that was touched since git saw it counts as changed. */
const MAX_HASHED_BYTES = 32 * 1024 * 1024;
const SHA1_LENGTH = 40;
const ENTRY = /(?<id>[\da-f]{40,})[^\t]*\t(?<name>[^\0]+)/g;

/** Which files git holds a copy of. They are compared here, since git would run the repository's filters on them. */
export class Saved {
  /** The folder that holds the copies. */
  readonly store: string;
  readonly #git: Git;
  readonly #staged: ReadonlyMap<string, string>;
  readonly #index: Index | undefined;
  #committed: ReadonlyMap<string, string> | undefined;

  constructor(git: Git) {
    const [own = '', common = ''] = git.ask('rev-parse', '--absolute-git-dir', '--git-common-dir')?.split('\n') ?? [];
    this.store = resolve(git.root, common, 'objects');
    this.#git = git;
    this.#staged = idsIn(git.ask('ls-files', '--stage', '-z'));
    this.#index = readIndex(own, new Survey({ home: '/', hermesHome: '/', remote: false, programs: new Map() }));
  }

  get trackedFiles(): string[] {
    return [...this.#staged.keys()].map((name) => resolve(this.#git.root, name));
  }

  isStaged(path: string, stats: Stats): boolean {
    return this.#isIn(this.#staged, path, stats);
  }

  isCommitted(path: string, stats: Stats): boolean {
    this.#committed ??= idsIn(this.#git.find('HEAD') && this.#git.ask('ls-tree', '-r', '-z', 'HEAD'));
    return this.#isIn(this.#committed, path, stats);
  }

  #isIn(ids: ReadonlyMap<string, string>, path: string, stats: Stats): boolean {
    const name = relative(this.#git.root, path);
    const id = ids.get(name);
    if (id === undefined) return false;
    if (this.#index?.isUnchanged(name, stats)) return id === this.#staged.get(name);
    if (stats.size > MAX_HASHED_BYTES || !(stats.isFile() || stats.isSymbolicLink())) return false;
    const content = stats.isFile() ? readFileSync(path) : readlinkSync(path, 'buffer');
    const hash = createHash(id.length === SHA1_LENGTH ? 'sha1' : 'sha256');
    return hash.update(`blob ${content.length}\0`).update(content).digest('hex') === id;
  }
}

function idsIn(listing = ''): Map<string, string> {
  return new Map(Array.from(listing.matchAll(ENTRY), ({ groups }) => [groups?.name ?? '', groups?.id ?? '']));
}
