import { lockSync } from 'proper-lockfile';
import { elapsedMs, sleep } from './clock.ts';
import { GuardError, hasCode } from './errors.ts';

/** A lock this old was left by a killed process. A change takes milliseconds. */
const STALE_MS = 10_000;

/** Runs `change` while no other process may change the file. */
export function withLock<Result>(file: string, patienceMs: number, change: () => Result): Result {
  const deadline = elapsedMs() + patienceMs;
  for (;;) {
    const release = tryLock(file);
    if (release) {
      try {
        return change();
      } finally {
        release();
      }
    }
    if (elapsedMs() > deadline) {
      throw new GuardError(
        `another process holds ${file}.lock; try again in ${STALE_MS / 1000} seconds, or delete it if none is running`,
      );
    }
    sleep(10 + Math.random() * 60);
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
