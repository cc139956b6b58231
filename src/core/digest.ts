import { createHash } from 'node:crypto';

/** In hex. */
export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Stands for these values, in this order. */
export function hashOfValues(...values: unknown[]): string {
  return sha256(JSON.stringify(values));
}

/** Short, for records that keep thousands. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}
