import { messageOf } from '../core/errors.ts';
import { capturePoint, type Occasion } from './capture.ts';
import { UpdateError } from './error.ts';
import { stopGateways } from './gateway/index.ts';
import { beginJournal, commitJournal, type Journal } from './journal.ts';
import { markPrograms } from './orphans.ts';
import type { FullPoint } from './point.ts';
import { nextPointId } from './points.ts';
import { finish, undo } from './settle.ts';
import type { Site } from './site.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export type Intent = Omit<Journal, 'version' | 'started_at' | 'from'> & Pick<Occasion, 'note' | 'healthy'>;
/** Makes the change and returns notes. It may fail or be killed anywhere. */
export type Change = (site: Site, from: FullPoint, journal: Journal) => Promise<string[]>;

/** Stops the gateways, checkpoints, and makes the change wholly or not at all. Call it under the lock. */
export async function transact(
  site: Site,
  intent: Intent,
  change: Change,
): Promise<{ from: FullPoint; notes: string[] }> {
  const { note, healthy, ...aim } = intent;
  const journal: Journal = { version: 1, started_at: new Date().toISOString(), from: nextPointId(site.store), ...aim };

  return withSignalsHeld(async (checkSignals) => {
    const progress = (step: string): void => {
      checkSignals();
      site.progress(step);
    };
    let from: FullPoint;
    let notes: string[];
    try {
      beginJournal(site, journal);
      markPrograms(journal);
      await stopGateways(journal.gateways, { progress });
      from = await capturePoint({ ...site, progress }, journal.from, { made_by: journal.operation, note, healthy });
      notes = await change({ ...site, progress }, from, journal);
      checkSignals();
      commitJournal(site);
    } catch (cause) {
      throw await undoAfter(site, journal, cause);
    }
    // An apply has already seen its gateways stay up.
    const start = journal.operation === 'apply' ? { settleMs: 0, progress: undefined } : {};
    const problems = await finish(site, journal, start);
    if (problems.length === 0) return { from, notes };
    throw new UpdateError([`The ${journal.operation} is done, but:`, ...problems, ...notes].join('\n  '));
  });
}

async function undoAfter(site: Site, journal: Journal, cause: unknown): Promise<UpdateError> {
  site.progress('Undoing');
  const outcome = await undo(site, journal).then(
    (notes) => [`The ${journal.operation} was undone: Hermes is as it was.`, ...notes],
    (error: unknown) => [
      `Undoing it failed too: ${messageOf(error)}`,
      'Mend that; the next "guard update" command goes on undoing.',
    ],
  );
  return new UpdateError([messageOf(cause), ...outcome].join('\n'), { cause });
}

/** Ctrl-C or a dropped connection ends the work at its next step, so that it is undone. A second signal kills. */
async function withSignalsHeld<Result>(work: (checkSignals: () => void) => Promise<Result>): Promise<Result> {
  const interruption = new AbortController();
  const hold = (signal: string): void => interruption.abort(new UpdateError(`Interrupted by ${signal}.`));
  for (const signal of SIGNALS) process.once(signal, hold);
  try {
    return await work(() => interruption.signal.throwIfAborted());
  } finally {
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}
