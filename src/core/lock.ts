// A lock is a folder in which each contender leaves a claim; whoever finds its own alone there holds it. A claim names
// its process, so a killed holder is noticed at once, whatever the clock says, and clearing it cannot hit a newer claim.

import { createHash } from 'node:crypto';
import { readdirSync, readlinkSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { elapsedMs, sleep } from './clock.ts';
import { GuardError, hasCode, writeFailure } from './errors.ts';
import { makePrivateFolder } from './private-folder.ts';
import { inspect } from './processes.ts';

/** A process in another container or machine cannot be seen, so its claim lapses by age. A change takes milliseconds. */
const STALE_MS = 10_000;

let self: { readonly place: string; readonly claim: string } | undefined;

/** Runs `change` while no other process may change the file. Makes the file's folder if there is none. */
export function withLock<Result>(file: string, patienceMs: number, change: () => Result): Result {
  const lock = `${file}.lock`;
  const deadline = elapsedMs() + patienceMs;
  try {
    // The pauses grow, or a crowd of waiters would take the processor from the holder.
    for (let pause = 10; !tryLock(lock); pause = Math.min(2 * pause, patienceMs / 40)) {
      if (elapsedMs() > deadline)
        throw new GuardError(`another process holds ${lock}; try again, or delete it if no Guard is running`);
      sleep(pause * (0.5 + Math.random()));
    }
  } catch (error) {
    throw writeFailure(file, error);
  }
  try {
    return change();
  } finally {
    release(lock);
  }
}

function tryLock(lock: string): boolean {
  makePrivateFolder(lock);
  try {
    if (hasRival(lock)) return false;
    writeFileSync(join(lock, identity().claim), '');
    // Claiming before looking means that of two contenders, at least one sees the other.
    if (!hasRival(lock)) return true;
  } catch (error) {
    // The last holder has just taken the folder away.
    if (!hasCode(error, 'ENOENT')) throw error;
  }
  release(lock);
  return false;
}

/** Clears the claims of the dead on the way. */
function hasRival(lock: string): boolean {
  return readdirSync(lock).some((claim) => {
    if (claim === identity().claim) return false;
    if (isLive(lock, claim)) return true;
    rmSync(join(lock, claim), { recursive: true, force: true });
    return false;
  });
}

function isLive(lock: string, claim: string): boolean {
  const [place, pid, started] = claim.split('-');
  if (place === identity().place) return inspect(Number(pid))?.started === Number(started);
  const made = statSync(join(lock, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(Date.now() - made) < STALE_MS;
}

function release(lock: string): void {
  try {
    rmSync(join(lock, identity().claim), { force: true });
    rmdirSync(lock);
  } catch {
    // Another claim is in it already. In any case the change is made, and must not be reported as failed.
  }
}

/** Processes of one `place` can see each other. The last part tells the threads of one process apart. */
function identity(): NonNullable<typeof self> {
  if (self) return self;
  const started = inspect(process.pid)?.started;
  const namespace = started !== undefined && process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : '';
  const where = started === undefined ? String(Math.random()) : `${hostname()} ${process.getuid?.()} ${namespace}`;
  const place = createHash('sha256').update(where).digest('hex').slice(0, 16);
  self = { place, claim: [place, process.pid, started, Math.floor(Math.random() * 1e9)].join('-') };
  return self;
}
