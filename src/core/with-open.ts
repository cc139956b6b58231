import { closeSync, openSync } from 'node:fs';

/** A file that this creates is private. */
export function withOpen<Result>(path: string, flags: number | string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags, 0o600);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
