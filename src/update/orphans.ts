// A git or an installer can outlive the update that started it, and would write over what a recovery restores.

import { setTimeout as sleep } from 'node:timers/promises';
import { elapsedMs } from '../core/clock.ts';
import { allPids, environmentOf } from '../core/processes.ts';
import { UpdateError } from './error.ts';
import type { Journal } from './journal.ts';
import { UPDATE_MARK } from './mark.ts';

const PATIENCE_MS = 120_000;

/** Programs that are started from now on are known as this update's. */
export function markPrograms(journal: Journal): void {
  process.env[UPDATE_MARK] = markOf(journal);
}

export async function awaitOrphans(journal: Journal): Promise<void> {
  const isOrphan = (pid: number): boolean => environmentOf(pid)?.[UPDATE_MARK] === markOf(journal);
  const deadline = elapsedMs() + PATIENCE_MS;
  for (let pid = allPids().find(isOrphan); pid; pid = allPids().find(isOrphan)) {
    if (elapsedMs() > deadline) throw new UpdateError(`A program of that update still runs (pid ${pid}). End it.`);
    await sleep(100);
  }
}

function markOf({ started_at, target_commit }: Journal): string {
  return `${started_at} ${target_commit}`;
}
