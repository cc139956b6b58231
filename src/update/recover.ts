import { messageOf } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { UpdateError } from './error.ts';
import { findGateways, refuseInsideGateway, stopGateways } from './gateway/index.ts';
import { endJournal, type Journal, originFile, readJournal, readOrigin, releaseReserve } from './journal.ts';
import { lockHolder, withLock } from './lock.ts';
import { awaitOrphans, markPrograms } from './orphans.ts';
import { asNote, finish, undo } from './settle.ts';
import { findSite, type Site } from './site.ts';

export interface Interrupted extends Pick<Journal, 'operation' | 'target' | 'started_at'> {
  /** `stuck` leaves the journal for the next command, and `notes` says why. */
  readonly outcome: 'undone' | 'finished' | 'stuck';
  readonly notes: readonly string[];
}

/** Ends an update that was cut short, wholly old or wholly new. One that is still running is left alone. */
export async function recover(asked: Site): Promise<Interrupted | null> {
  if (!readOrigin(asked) || lockHolder(asked)) return null;
  return withLock(asked, async () => {
    const origin = readOrigin(asked);
    if (!origin) return null;
    const where = { repoPath: asked.repository.path, restoreDir: origin.restore_dir, hermesHome: origin.hermes_home };
    return settle(findSite(where, asked.progress));
  });
}

/** Runs a command that changes something, alone and never on top of a half-done update. */
export function exclusively<Result>(site: Site, work: () => Promise<Result>): Promise<Result> {
  return withLock(site, () => {
    if (readOrigin(site)) throw new UpdateError('An interrupted update must end first. See "guard update status".');
    return work();
  });
}

async function settle(site: Site): Promise<Interrupted | null> {
  const { journal, isCommitted } = readJournal(site) ?? {};
  if (!journal) {
    releaseReserve(site);
    endJournal(site);
    return null;
  }
  const { operation, target, started_at } = journal;
  try {
    refuseInsideGateway(site.locations);
    site.progress(`${isCommitted ? 'Finishing' : 'Undoing'} an interrupted ${operation}`);
    await awaitOrphans(journal);
    markPrograms(journal);
    const notes = await (isCommitted ? finish : undoLater)(site, journal);
    return { operation, target, started_at, outcome: isCommitted ? 'finished' : 'undone', notes };
  } catch (error) {
    const advice = printable(`Mend that and try again. To leave things as they are, delete ${originFile(site)}.`);
    return { operation, target, started_at, outcome: 'stuck', notes: [messageOf(error), advice] };
  }
}

async function undoLater(site: Site, journal: Journal): Promise<string[]> {
  const startedSince = findGateways(site.locations).filter(({ home }) =>
    journal.gateways.every((known) => known.home !== home),
  );
  const gateways = [...journal.gateways, ...startedSince];
  // A gateway that was told to stop can still be on its way out, and must not be taken for a running one.
  await asNote(() => stopGateways(gateways));
  return undo(site, { ...journal, gateways });
}
