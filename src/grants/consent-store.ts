// A person's yes to one call of one exact target. It is no grant: the policy never sees it, and nothing else makes one.

import { readdirSync, readFileSync, rmSync, statSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { isRunning } from '../core/clock.ts';
import { hasCode } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { makePrivateFolder } from '../core/private-folder.ts';
import { replaceFile } from '../core/replace-file.ts';

export const CONSENT_MINUTES = 15;

const LIFE_MS = CONSENT_MINUTES * 60_000;
const consent = v.object({ version: v.literal(1), code: v.string(), by: v.string(), expires_at: v.string() });
const consentFile = v.pipe(v.string(), v.parseJson(), consent);

/** The request that was answered, and who answered. */
export type Consent = Pick<v.InferOutput<typeof consent>, 'code' | 'by'>;

/** One file for each, named after the key of its request. */
export class ConsentStore {
  readonly #folder: string;

  constructor({ log }: Locations) {
    this.#folder = join(dirname(log), 'consents');
  }

  give(key: string, given: Consent): void {
    makePrivateFolder(this.#folder);
    this.#sweep();
    const stored = { version: 1, ...given, expires_at: new Date(Date.now() + LIFE_MS).toISOString() };
    replaceFile(this.#fileFor(key), JSON.stringify(stored), { mode: 0o600 });
  }

  /** Uses it up. Of several callers, only the one that removes the file has it. */
  take(key: string): Consent | undefined {
    try {
      const { success, output } = v.safeParse(consentFile, readFileSync(this.#fileFor(key), 'utf8'));
      unlinkSync(this.#fileFor(key));
      return success && isRunning(Date.parse(output.expires_at), LIFE_MS)
        ? { code: output.code, by: output.by }
        : undefined;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined;
      throw error;
    }
  }

  #fileFor(key: string): string {
    return join(this.#folder, `${encodeURIComponent(key)}.json`);
  }

  #sweep(): void {
    for (const file of readdirSync(this.#folder).map((name) => join(this.#folder, name))) {
      const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - written > LIFE_MS) rmSync(file, { force: true });
    }
  }
}
