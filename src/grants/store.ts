import { existsSync, realpathSync } from 'node:fs';
import { writeFailure } from '../core/errors.ts';
import { withLock } from '../core/lock.ts';
import { replaceFile } from '../core/replace-file.ts';
import { readText } from '../core/yaml/yaml-file.ts';
import { expiryOf, type Grant, statusOf } from './grant.ts';
import { StoreDocument } from './store-document.ts';

/** The latest grants past their `--ttl` stay: a person can see why they stopped working, and the clock may be wrong. */
const EXPIRED_KEPT = 50;

/** A call without a session uses up an unclaimed grant: no later call has this id. */
const NO_SESSION = '(none)';

/** Changes to the grants file. Each takes the lock, reads the file afresh and replaces it in one step. */
export class GrantStore {
  readonly #file: string;
  readonly #patienceMs: number;

  /** `patienceMs` is how long to wait for another writer. */
  constructor(file: string, patienceMs = 60_000) {
    this.#file = file;
    this.#patienceMs = patienceMs;
  }

  /** `announce` runs just before the file is written. If it throws, nothing is stored. */
  add(grants: Grant | readonly Grant[], announce: () => void): void {
    this.#change((store) => {
      const expired = store.grants.filter(({ expires_at }) => Date.parse(expires_at ?? '') < Date.now());
      const oldest = new Set(expired.sort((a, b) => expiryOf(a) - expiryOf(b)).slice(0, -EXPIRED_KEPT));
      store.remove((grant) => oldest.has(grant));
      const added = [grants].flat();
      for (const grant of added) store.add(grant);
      announce();
      return added;
    });
  }

  remove(test: (grant: Grant) => boolean): Grant[] {
    return existsSync(this.#file) ? this.#change((store) => store.remove(test)) : [];
  }

  /** Spends the `once` grants and claims the unclaimed ones: all of them, or none if another call came first. */
  use(ids: readonly string[], sessionId: string | undefined): boolean {
    const used = this.#change((store) => {
      const isFree = (grant: Grant): boolean => !grant.session_id || grant.session_id === sessionId;
      const grants = store.grants.filter((grant) => ids.includes(grant.id) && isFree(grant));
      if (grants.length < ids.length) return [];
      for (const grant of grants) {
        if (grant.lifetime === 'once') store.remove((each) => each === grant);
        else if (statusOf(grant, Date.now()) === 'unclaimed') store.claim(grant, sessionId ?? NO_SESSION);
      }
      return grants;
    });
    return used.length > 0;
  }

  /** `edit` returns the grants that it touched. With none, the file is left alone. */
  #change(edit: (store: StoreDocument) => Grant[]): Grant[] {
    try {
      const file = existsSync(this.#file) ? realpathSync(this.#file) : this.#file;
      return withLock(file, this.#patienceMs, () => {
        const store = new StoreDocument(file, readText(file) ?? '');
        const touched = edit(store);
        if (touched.length > 0) replaceFile(file, store.toString(), { mode: 0o600 });
        return touched;
      });
    } catch (error) {
      throw writeFailure(this.#file, error);
    }
  }
}
