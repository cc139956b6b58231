import { join } from 'node:path';
import { GuardError, messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { makeCopy } from './copy.ts';
import { emptyOrigin, openOrigin } from './copy-source.ts';
import { keepChanges } from './diff.ts';
import type { TrialRecord } from './record.ts';
import { type Asker, Rulings } from './rulings.ts';
import { type RunOptions, runObserved } from './run.ts';
import { removeTree, TrialStore, writeTrial } from './store.ts';

/** `network` is not checked against the policy: whoever passes it on for an agent must do that. */
export interface TrialOptions extends Asker, Omit<RunOptions, 'copy'> {
  /** A folder or a git URL. Without one, the command starts in an empty folder. */
  readonly from: string | undefined;
  /** A person asked, so the copy also gets files that are `confirm` only by default. */
  readonly isPerson?: boolean | undefined;
}

/** Runs a command on a throwaway copy, and keeps the record and the changed files. */
export async function runTrial(options: TrialOptions): Promise<TrialRecord> {
  if (process.platform !== 'linux') throw new GuardError('trial runs need Linux');
  if (options.from?.trim() === '') throw new GuardError('--from is empty; name a folder or a git URL');
  const rulings = new Rulings(options);
  const folder = new TrialStore(options.locations).create();
  try {
    const { from, isPerson = false } = options;
    const origin =
      from === undefined ? emptyOrigin(folder.scratch) : openOrigin(from, folder.scratch, rulings, isPerson);
    const copy = makeCopy(origin, join(folder.scratch, 'copy'));
    const trial: TrialRecord = {
      version: 1,
      id: folder.id,
      created_at: new Date().toISOString(),
      command: [...options.command],
      source: origin.source,
      channel: options.caller.channel,
      left_out: copy.leftOut,
      run: await runObserved({ ...options, copy: copy.path }),
      changes: [],
    };
    try {
      trial.changes = keepChanges(copy, origin.top, folder);
    } catch (error) {
      // What was observed is still worth having.
      trial.changes_unknown = printable(messageOf(error));
      if (trial.run.verdict === 'clean') trial.run.verdict = 'inconclusive';
      trial.run.reasons.push(`Its changes could not be listed: ${trial.changes_unknown}.`);
    }
    removeTree(folder.scratch);
    writeTrial(folder, trial);
    return trial;
  } catch (error) {
    removeTree(folder.path);
    throw error;
  }
}
