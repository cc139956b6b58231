import { resolve } from 'node:path';
import { lock } from 'proper-lockfile';
import { GuardError, hasCode, messageOf } from '../../core/errors.ts';
import { expandHome, type Locations } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import { GrantStore } from '../../grants/store.ts';
import { realFolder } from './copy-source.ts';
import { diffOf } from './diff.ts';
import { Staging } from './promote-apply.ts';
import { planWrites, type Write } from './promote-plan.ts';
import type { TrialRecord } from './record.ts';
import { type Asker, Rulings } from './rulings.ts';
import { readTrial, removeTree, type TrialFolder, TrialStore, writeTrial } from './store.ts';

export interface Promotion {
  readonly trial: TrialRecord;
  readonly target: string;
  readonly writes: readonly Write[];
  readonly diff: string;
}

export interface PromoteOptions extends Asker {
  readonly id: string;
  /** Default: the folder that was copied. */
  readonly to?: string | undefined;
  /** Must be a person's answer: it stands for every write that the policy wants confirmed. */
  readonly confirm: (promotion: Promotion) => Promise<boolean>;
}

/** What promoting would write. Throws if it could not. */
export async function previewPromotion(options: Omit<PromoteOptions, 'confirm'>): Promise<Promotion> {
  const folder = new TrialStore(options.locations).find(options.id);
  const trial = await exclusively(folder, () => promotable(recover(folder)));
  const target = targetOf(trial, options);
  return { trial, target, writes: planWrites(trial, target, new Rulings(options)), diff: diffOf(folder) };
}

/** Writes a trial's changes to the real folder: all of them, or it throws and writes none. */
export async function promoteTrial(options: PromoteOptions): Promise<Promotion> {
  const folder = new TrialStore(options.locations).find(options.id);
  const promotion = await previewPromotion(options);
  if (promotion.writes.length === 0) return promotion;
  if (!(await options.confirm(promotion))) throw new GuardError('not confirmed, so nothing was written');

  return exclusively(folder, () => {
    // The question may have stood for a long time.
    promotable(recover(folder));
    const writes = planWrites(promotion.trial, promotion.target, new Rulings(options));
    if (outline(writes) !== outline(promotion.writes))
      throw new GuardError('the folder or the policy changed after the preview, so nothing was written; try again');
    return { ...promotion, trial: commit({ ...promotion, writes }, folder, options) };
  });
}

/** Returns the trial's id. */
export async function discardTrial(id: string, locations: Locations): Promise<string> {
  const store = new TrialStore(locations);
  const folder = store.find(id);
  await exclusively(folder, () => {
    if (store.list().trials.some((trial) => trial.id === folder.id)) recover(folder);
    removeTree(folder.path);
  });
  return folder.id;
}

function promotable(trial: TrialRecord): TrialRecord {
  const refuse = (why: string): GuardError => new GuardError(`trial ${trial.id} cannot be promoted: ${printable(why)}`);
  if (trial.run.verdict === 'dangerous') throw refuse(`the run was dangerous. ${trial.run.reasons.join(' ')}`);
  if (trial.changes_unknown) throw refuse(trial.changes_unknown);
  if (trial.promotion) throw refuse(`it has been already, to ${trial.promotion.to}`);
  return trial;
}

function targetOf({ id, source }: TrialRecord, { to, locations }: Omit<PromoteOptions, 'confirm'>): string {
  if (to) return realFolder(resolve(expandHome(to, locations.userHome)));
  if (source.type === 'git') throw new GuardError(`trial ${id} ran on a git URL; name a checkout with --to DIR`);
  if (source.type === 'empty') throw new GuardError(`trial ${id} ran in an empty folder; name one with --to DIR`);
  if (realFolder(source.path) === source.path) return source.path;
  throw new GuardError(`${printable(source.path)} has become a link since the trial; name the folder with --to DIR`);
}

function outline(writes: readonly Write[]): string {
  return JSON.stringify(writes.map(({ path, ruling }) => [path, ruling.verdict]));
}

function commit({ trial, target, writes }: Promotion, folder: TrialFolder, asker: Asker): TrialRecord {
  const staging = new Staging(trial, target);
  const promoted = { ...trial, promotion: { to: target, at: new Date().toISOString() } };
  try {
    staging.remove();
    staging.prepare(writes, folder);
    spendGrants(writes, asker);
    writeTrial(folder, { ...trial, promotion: { to: target } });
  } catch (error) {
    staging.remove();
    throw new GuardError(`${printable(messageOf(error))}; nothing was written`);
  }
  try {
    staging.apply(writes);
    writeTrial(folder, promoted);
  } catch (error) {
    recover(folder);
    throw new GuardError(`${printable(messageOf(error))}; everything was put back`);
  }
  staging.remove();
  return promoted;
}

function spendGrants(writes: readonly Write[], { locations, caller }: Asker): void {
  const permits = writes.flatMap(({ ruling }) => (ruling.verdict === 'allow' ? ruling.permits : []));
  const ids = new Set(permits.filter(({ changesOnUse }) => changesOnUse).map(({ id }) => id));
  if (ids.size > 0 && !new GrantStore(locations.grants).use([...ids], caller.sessionId))
    throw new GuardError('a grant that it needs has just been used up');
}

/** The record, after taking back a promotion that did not end. */
function recover(folder: TrialFolder): TrialRecord {
  const { promotion, ...trial } = readTrial(folder);
  if (!promotion || promotion.at) return { ...trial, promotion };
  const staging = new Staging(trial, promotion.to);
  try {
    staging.undo();
  } catch (error) {
    const kept = `the files not yet put back are in ${staging.path}`;
    throw new GuardError(printable(`an unfinished promotion could not be undone: ${messageOf(error)}; ${kept}`));
  }
  writeTrial(folder, trial);
  return trial;
}

/** Ctrl-C waits until the work is over. */
async function exclusively<Result>(folder: TrialFolder, work: () => Result): Promise<Result> {
  const release = await lock(folder.path, { stale: 60_000, onCompromised: () => {} }).catch((error: unknown) => {
    if (!hasCode(error, 'ELOCKED')) throw error;
    throw new GuardError(`another process is working on trial ${folder.id}; try again in a minute`);
  });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const wait = (): void => {};
  for (const signal of signals) process.on(signal, wait);
  try {
    return work();
  } finally {
    await release();
    for (const signal of signals) process.off(signal, wait);
  }
}
