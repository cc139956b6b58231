import { lockSync } from 'proper-lockfile';
import { GuardError, hasCode } from '../core/errors.ts';

/** A lock this old was left by a killed process. A change takes milliseconds. */
const STALE_MS = 10_000;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Runs `change` while no other process may change the file. */
export function withLock<Result>(file: string, patienceMs: number, change: () => Result): Result {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const release = tryLock(file);
    if (release) {
      try {
        return change();
      } finally {
        release();
      }
    }
    if (performance.now() > deadline) {
      throw new GuardError(
        `another process holds ${file}.lock; try again in ${STALE_MS / 1000} seconds, or delete it if none is running`,
      );
    }
    Atomics.wait(sleeper, 0, 0, 10 + Math.random() * 60);
  }
}

function tryLock(file: string): (() => void) | undefined {
  try {
    return lockSync(file, { stale: STALE_MS, realpath: false });
  } catch (error) {
    if (hasCode(error, 'ELOCKED')) return undefined;
    throw error;
  }
}
