// All or nothing. New files are made in a staging folder first; old ones are moved into it, from where they can return.
import { lchownSync, lstatSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GuardError, messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { entryAt, pinned, readEntry } from './files.ts';
import type { Change, TrialRecord } from './record.ts';
import { removeTree, type TrialFolder } from './store.ts';

export class Staging {
  readonly path: string;
  readonly #target: string;
  readonly #changes: readonly Change[];
  readonly #numbers: ReadonlyMap<string, number>;

  /** Inside the target, since only a rename within one file system is atomic. */
  constructor({ id, changes }: TrialRecord, target: string) {
    this.path = join(target, `.guard-promote-${id}`);
    this.#target = target;
    this.#changes = changes;
    this.#numbers = new Map(changes.map(({ path }, number) => [path, number]));
  }

  /** Changes nothing of the user's. */
  prepare(writes: readonly Change[], folder: TrialFolder): void {
    pinned(this.path, (name) => mkdirSync(name, 0o700));
    for (const { path, after } of writes) {
      const staged = this.#staged('new', path);
      if (after?.type === 'folder') pinned(staged, (name) => mkdirSync(name));
      else if (after && !isDeepStrictEqual(entryAt(join(folder.after, path), staged), after))
        throw new GuardError(`the trial's own copy of ${printable(path)} has been altered`);
    }
  }

  apply(writes: readonly Change[]): void {
    for (const { path, before } of writes.toReversed()) {
      if (!before) continue;
      const [place, old] = [join(this.#target, path), this.#staged('old', path)];
      if (before.type === 'folder' && pinned(place, (name) => readdirSync(name)).length > 0) throw changed(path);
      move(place, old);
      if (isDeepStrictEqual(readEntry(old), before)) continue;
      move(old, place);
      throw changed(path);
    }
    for (const { path, before, after } of writes) {
      if (!after) continue;
      const [place, staged] = [join(this.#target, path), this.#staged('new', path)];
      if (process.getuid?.() === 0) keepOwner(staged, before ? this.#staged('old', path) : dirname(place));
      move(staged, place);
    }
  }

  /** Takes back as much as `apply` did, also if it ran in a process that was killed. It can be repeated. */
  undo(): void {
    if (entryAt(this.path)?.type !== 'folder') return;
    for (const { path, after } of this.#changes.toReversed()) {
      const [place, staged] = [join(this.#target, path), this.#staged('new', path)];
      if (!after || entryAt(staged) || !isDeepStrictEqual(entryAt(place), after)) continue;
      if (after.type !== 'folder' || readdirSync(place).length === 0) move(place, staged);
    }
    for (const { path, before } of this.#changes) {
      const old = entryAt(this.#staged('old', path));
      if (old && !isDeepStrictEqual(old, before)) throw changed(path);
      if (old) move(this.#staged('old', path), join(this.#target, path));
    }
    this.remove();
  }

  remove(): void {
    if (entryAt(this.path)?.type === 'folder') removeTree(this.path);
  }

  #staged(side: 'old' | 'new', path: string): string {
    return join(this.path, `${side}-${this.#numbers.get(path)}`);
  }
}

/** Never over something that is there. */
function move(from: string, to: string): void {
  pinned(to, (destination) => {
    if (lstatSync(destination, { throwIfNoEntry: false })) throw changed(to);
    try {
      pinned(from, (source) => renameSync(source, destination));
    } catch (error) {
      if (error instanceof GuardError) throw error;
      // Node's message ends with the pinned names, which mean nothing to a person.
      const [cause] = messageOf(error).split(',');
      throw new GuardError(`${printable(from)} cannot be moved to ${printable(to)} (${cause})`);
    }
  });
}

/** Root must not take over a user's files. */
function keepOwner(path: string, like: string): void {
  const { uid, gid } = lstatSync(like);
  pinned(path, (name) => lchownSync(name, uid, gid));
}

function changed(path: string): GuardError {
  return new GuardError(`${printable(path)} changed during the promotion`);
}
