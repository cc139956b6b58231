import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import type { Caller } from '../core/call.ts';
import { sha256 } from '../core/digest.ts';
import { GuardError } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { withLock } from '../core/lock.ts';
import { replaceFile } from '../core/replace-file.ts';
import { printable } from '../core/text.ts';

/** One part's share of a session's state. The part keeps it below `MAX_SECTION_BYTES`. */
export interface Section<Value> {
  readonly name: string;
  readonly schema: v.GenericSchema<unknown, Value>;
  readonly initial: Value;
}

/** For state that belongs to no session, such as the day's tokens. */
export const ALL_SESSIONS = 'all';
export type Holder = Caller | typeof ALL_SESSIONS;

const MAX_SECTION_BYTES = 256 * 1024;
const MAX_SESSIONS = 2000;
/** A session can be resumed with all that it has read, so its end removes nothing. Only idleness does. */
export const IDLE_DAYS = 30;
const PATIENCE_MS = 1000;

export class SessionStore {
  readonly #folder: string;

  constructor({ sessions }: Locations) {
    this.#folder = sessions;
  }

  /** Changes nothing. Throws if the file is damaged, since to start afresh would forget a finding. */
  read<Value>(holder: Holder, { name, schema, initial }: Section<Value>): Value {
    const file = this.#fileOf(holder, name);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats === undefined) return initial;
    const text = stats.isFile() && stats.size <= MAX_SECTION_BYTES ? readFileSync(file, 'utf8') : '';
    const stored = v.safeParse(
      v.pipe(v.string(), v.parseJson(), v.object({ version: v.literal(1), value: schema })),
      text,
    );
    if (stored.success) return stored.output.value;
    throw new GuardError(`${printable(file)} is damaged, or is a newer Guard's; the user can delete it`);
  }

  /** Under a lock. Nothing is written if `change` gives back the very value that it got. */
  update<Value>(holder: Holder, section: Section<Value>, change: (value: Value) => Value): Value {
    const file = this.#fileOf(holder, section.name);
    const isNew = !existsSync(dirname(file));
    return withLock(file, PATIENCE_MS, () => {
      if (isNew) this.#prune();
      const before = this.read(holder, section);
      const value = change(before);
      if (value === before) return value;
      const text = JSON.stringify({ version: 1, value });
      if (Buffer.byteLength(text) > MAX_SECTION_BYTES)
        throw new GuardError(`the session's record of ${section.name} is too large to keep`);
      replaceFile(file, text, { mode: 0o600, fsync: false });
      return value;
    });
  }

  /** An id is the host's text, and may be no file name. Calls without one share a record for their sender. */
  #fileOf(holder: Holder, section: string): string {
    if (holder === ALL_SESSIONS) return join(this.#folder, holder, `${section}.json`);
    const identity = JSON.stringify(holder.sessionId || [holder.channel, holder.user]);
    return join(this.#folder, sha256(identity).slice(0, 32), `${section}.json`);
  }

  #prune(): void {
    const sessions = readdirSync(this.#folder)
      .filter((name) => name !== ALL_SESSIONS)
      .map((name) => join(this.#folder, name))
      .map((path) => ({ path, changed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.changed - a.changed);
    // Idleness is counted up to the last use before this one, so a clock that has just jumped ahead forgets nothing.
    const oldest = Math.min(Date.now(), sessions[1]?.changed ?? 0) - IDLE_DAYS * 86_400_000;
    for (const [index, { path, changed }] of sessions.entries())
      if (index >= MAX_SESSIONS || changed < oldest) rmSync(path, { recursive: true, force: true });
  }
}
