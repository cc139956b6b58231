// Keeps a pending call's secrets out of plain sight. The key lies in the same folder: this is no defence against
// someone who can read both, only against a search, a `cat`, or a copy of the one file.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { replaceFile } from '../core/replace-file.ts';

const CIPHER = 'aes-256-gcm';
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];

/** The caller holds the store's lock, so only one key is ever made. */
export function seal(text: string, keyFile: string): string {
  if (!existsSync(keyFile) || readFileSync(keyFile).length !== KEY_BYTES)
    replaceFile(keyFile, randomBytes(KEY_BYTES), { mode: 0o600 });
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, readFileSync(keyFile), nonce);
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString('base64');
}

/** Throws if the key or the text has changed. */
export function unseal(sealed: string, keyFile: string): string {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, readFileSync(keyFile), bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}
