// Only the token's hash is kept, among Guard's files. An agent that reads it learns nothing, and none may change it.

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locations } from '../../../core/locations.ts';
import { makePrivateFolder } from '../../../core/private-folder.ts';
import { replaceFile } from '../../../core/replace-file.ts';

export class TokenFile {
  readonly #file: string;

  constructor({ log }: Locations) {
    this.#file = join(dirname(log), 'mcp-token.sha256');
  }

  get exists(): boolean {
    return existsSync(this.#file);
  }

  /** The earlier token stops working at once, also in servers that are running. */
  renew(): string {
    const token = randomBytes(32).toString('base64url');
    makePrivateFolder(dirname(this.#file));
    replaceFile(this.#file, `${hashOf(token).toString('hex')}\n`, { mode: 0o600 });
    return token;
  }

  accepts(token: string): boolean {
    const [given, kept] = [
      hashOf(token),
      Buffer.from(this.exists ? readFileSync(this.#file, 'utf8').trim() : '', 'hex'),
    ];
    return kept.length === given.length && timingSafeEqual(kept, given);
  }
}

function hashOf(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}
