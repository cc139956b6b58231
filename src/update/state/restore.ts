import { chmodSync, existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from '../../core/errors.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { onDatabases } from './databases.ts';
import { realPathOf } from './files.ts';
import { copyDurably, flush, moveAside, NO_SPACE } from './moves.ts';
import { planRestore, type Step } from './plan.ts';
import { placesOf, type RestoreScope, type Snapshot } from './record.ts';

/** SQLite would apply these to whatever database has their name. */
const COMPANIONS = ['-wal', '-shm', '-journal'];

export interface RestoreRequest {
  readonly scope: RestoreScope;
  /** The folder for the files that are replaced. Pass the same one when an interrupted restore is run again. */
  readonly displaced: string;
}

/** Refuses, before anything changes, what `restoreState` would refuse. Call it once the gateways have stopped. */
export async function assertRestorable(snapshot: Snapshot, scope: RestoreScope): Promise<void> {
  await checkedPlan(snapshot, scope);
}

/** Returns what the user should be told. Can be cut short anywhere and run again, and deletes nothing. */
export async function restoreState(snapshot: Snapshot, request: RestoreRequest): Promise<string[]> {
  const notes: string[] = [];
  for (const step of await checkedPlan(snapshot, request.scope)) {
    const { live } = placesOf(snapshot, step.file.path);
    const aside = step.replacement && replace(snapshot, step, request);
    if (aside) notes.push(`The replaced ${live} is kept as ${aside}.`);
    notes.push(...(step.notes ?? []).map((note) => `${live} ${note}.`));
  }
  return notes.map(printable);
}

async function checkedPlan(snapshot: Snapshot, scope: RestoreScope): Promise<Step[]> {
  const steps = await planRestore(snapshot, scope);
  const refuse = (message: string): never => {
    throw new UpdateError(printable(message));
  };
  const databases: string[] = [];
  for (const { file, replacement } of steps) {
    const { live, saved } = placesOf(snapshot, file.path);
    if (replacement === 'saved' && !existsSync(saved))
      refuse(`The restore point lacks ${saved}. Choose another point.`);
    if (replacement && file.kind === 'database' && existsSync(live)) databases.push(live);
  }
  const results = await onDatabases(
    snapshot.record.python,
    'in-use',
    databases.map((path) => [path]),
  );
  const held = databases.filter((_, index) => results[index]?.held);
  if (held.length === 0) return steps;
  return refuse(
    `Another process has ${held.join(' and ')} open, and restoring under it would corrupt the data. ` +
      "Close Hermes's sessions, dashboards and gateways, then try again.",
  );
}

/** Returns where the live file went, if there was one. */
function replace(snapshot: Snapshot, step: Step, { scope, displaced }: RestoreRequest): string | undefined {
  const { file } = step;
  const places = placesOf(snapshot, file.path);
  // A link, as into a folder of dotfiles, stays a link.
  const live = realPathOf(places.live);
  const incoming = stage(step, places.saved, `${live}.restoring`, scope);
  const present = statSync(live, { throwIfNoEntry: false });
  if (incoming && present && file.kind !== 'env') chmodSync(incoming, present.mode);

  const aside = present && moveAside(live, join(displaced, file.path));
  for (const ending of COMPANIONS.filter((ending) => existsSync(live + ending))) {
    moveAside(live + ending, (aside ?? join(displaced, file.path)) + ending);
  }
  if (incoming) renameSync(incoming, live);
  flush(dirname(live));
  return aside;
}

/** Returns the complete file to rename into place. */
function stage({ replacement }: Step, saved: string, staged: string, scope: RestoreScope): string | undefined {
  if (replacement === 'nothing') return undefined;
  try {
    makePrivateFolder(dirname(staged));
    if (Buffer.isBuffer(replacement)) {
      writeFileSync(staged, replacement, { mode: 0o600 });
      flush(staged);
    } else copyDurably(saved, staged);
    return staged;
  } catch (error) {
    rmSync(staged, { force: true });
    // An undo has to work on a full disk, and its snapshot has then served its purpose.
    const expendable = scope === 'undo' && replacement === 'saved' && hasCode(error, ...NO_SPACE);
    if (expendable && statSync(saved).dev === statSync(dirname(staged)).dev) return saved;
    throw error;
  }
}
