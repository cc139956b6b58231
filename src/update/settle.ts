// The two ways in which a journal ends. A running update and a later recovery share them.
import { messageOf } from '../core/errors.ts';
import { findEnvironment } from './environment/index.ts';
import { type StartOptions, startGateways, stopGateways } from './gateway/index.ts';
import { endJournal, type Journal, releaseReserve } from './journal.ts';
import { writePin } from './pin.ts';
import { readPoint } from './points.ts';
import { prunePoints, retirePoint, sweep } from './prune.ts';
import { restorePoint } from './restore.ts';
import type { Site } from './site.ts';

/** Before the commit point: goes back to how things were. Returns notes. */
export async function undo(site: Site, journal: Journal): Promise<string[]> {
  releaseReserve(site);
  const notes: string[] = [];
  const from = readPoint(site.store, journal.from);
  if (from) {
    await stopGateways(journal.gateways, site);
    notes.push(...(await restorePoint(site, from, 'undo', journal)));
    await retirePoint(site, from);
  }
  // First, so that on a full disk the gateways have room to start.
  notes.push(...(await asNote(() => sweep(site))));
  notes.push(...(await asNote(() => restartGateways(site, journal))));
  endJournal(site);
  return notes;
}

/** After the commit point: cleans up. Returns what went wrong in that. */
export async function finish(site: Site, journal: Journal, start: Partial<StartOptions> = {}): Promise<string[]> {
  releaseReserve(site);
  const problems = [
    ...(await asNote(() => writePin(site.store, journal.pin))),
    ...(await asNote(() => restartGateways(site, journal, start))),
    ...(await asNote(() => prunePoints(site).then(() => sweep(site)))),
  ];
  endJournal(site);
  return problems;
}

export async function restartGateways(site: Site, journal: Journal, start: Partial<StartOptions> = {}): Promise<void> {
  if (journal.gateways.length === 0) return;
  const install = { repoPath: site.repository.path, python: findEnvironment(site.environment)?.python };
  await startGateways(journal.gateways, { ...install, progress: site.progress, ...start });
}

/** For a step whose failure leaves Hermes whole, and so must not keep the journal open. */
export async function asNote(step: () => void | Promise<void>): Promise<string[]> {
  try {
    await step();
    return [];
  } catch (error) {
    return [messageOf(error)];
  }
}
