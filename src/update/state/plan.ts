// Decides, file by file, what a restore puts back. Changes nothing.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isDeepStrictEqual } from 'node:util';
import { onDatabases } from './databases.ts';
import { cronDifferences, listed, rowDifferences, settingsIn } from './differences.ts';
import { carryOver, differingNames, envEntries } from './env-file.ts';
import { contentOf, realPathOf, stampOf, stateFiles } from './files.ts';
import { placesOf, type RestoreScope, type SavedFile, type Snapshot, type StateFile } from './record.ts';

export interface Step {
  readonly file: StateFile;
  /** What takes the live file's place: the snapshot's copy, new content, or nothing. Absent where the file stays. */
  readonly replacement?: 'saved' | Buffer | 'nothing';
  /** Each continues a sentence that starts with the file's path. */
  readonly notes?: readonly string[];
}

type Decision = Omit<Step, 'file'>;
type Places = ReturnType<typeof placesOf>;

export async function planRestore(snapshot: Snapshot, scope: RestoreScope): Promise<Step[]> {
  const { hermes_root: root, homes, files, python } = snapshot.record;
  // A profile that was made or deleted since is the user's doing, and stays so.
  const deleted = homes.filter((home) => home !== '.' && !existsSync(join(root, home)));
  const captured = files.filter(({ path }) => !deleted.some((home) => path.startsWith(`${home}/`)));
  const added = stateFiles(root, homes).filter(({ path }) => !files.some((file) => file.path === path));

  const steps: Step[] = [];
  for (const file of [...captured, ...added]) {
    if (scope === 'settings' && (file.kind === 'database' || file.kind === 'cron')) continue;
    const places = placesOf(snapshot, file.path);
    const saved = captured.find((candidate) => candidate === file);
    const back: Decision = { replacement: saved ? 'saved' : 'nothing' };
    const decide = {
      config: () => ({ ...back, notes: guardWarning(places) }),
      env: () => decideEnv(places, scope, back),
      cron: () => (scope === 'undo' && keptJobs(places)) || back,
      database: async () => (scope === 'undo' && (await keptChats(places, saved, python))) || back,
    }[file.kind];
    if (saved && saved.stamp === stampOf(places.live) && existsSync(places.live)) continue;
    // An undo on a full disk moves the copy into place, so a missing copy is a step already done.
    if (saved && !existsSync(places.saved)) steps.push({ file, ...(scope === 'undo' ? {} : back) });
    else if (!(await isSame(places))) steps.push({ file, ...(await decide()) });
  }
  return steps;
}

async function isSame({ live, saved }: Places): Promise<boolean> {
  const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;
  const digestOf = async (path: string): Promise<string> => {
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    return hash.digest('hex');
  };
  if (sizeOf(live) !== sizeOf(saved) || sizeOf(`${realPathOf(live)}-wal`)) return false;
  return (await digestOf(live)) === (await digestOf(saved));
}

function guardWarning({ live, saved }: Places): string[] {
  const enablesGuard = (config: string): boolean => {
    const settings = settingsIn(contentOf(config));
    const lists = (key: string): boolean => [settings.get(key)].flat().includes('hermes_guard');
    return lists('plugins.enabled') && !lists('plugins.disabled');
  };
  return enablesGuard(live) && !enablesGuard(saved) ? ['no longer enables Guard. Run "guard install" now'] : [];
}

/** .env holds tokens and lists of allowed users, so only what the operation itself changed goes back. */
function decideEnv(places: Places, scope: RestoreScope, back: Decision): Decision {
  const [saved, sealed, live] = [places.saved, places.sealed, places.live].map(contentOf);
  const [before, now] = [envEntries(saved), envEntries(live)];
  const differing = differingNames(before, now);
  const changedSince = (): string[] => {
    if (sealed) return differingNames(envEntries(sealed), now).filter((name) => differing.includes(name));
    // Cut short before its seal, an operation is taken to have added and removed keys, but not to have rotated any.
    return scope === 'undo' ? differing.filter((name) => before.get(name)?.value && now.get(name)?.value) : differing;
  };
  const kept = live ? changedSince() : [];
  if (kept.length === 0) return back;
  const notes = listed(`differs from ${places.saved}, as these later changes were kept`, kept);
  return isDeepStrictEqual(kept.toSorted(), differing.toSorted())
    ? { notes }
    : { replacement: carryOver(saved, now, kept), notes };
}

/** Rewinding jobs that have run since would repeat them. */
function keptJobs(places: Places): Decision | undefined {
  const [saved, sealed, live] = [places.saved, places.sealed, places.live].map(contentOf);
  const usedSince = sealed && live && !sealed.equals(live) && cronDifferences(saved, live).losses.length === 0;
  return usedSince ? { notes: ['was kept, as it has been in use since'] } : undefined;
}

/** Hermes may have run for days between an interruption and its recovery. */
async function keptChats(
  { live, sealed }: Places,
  saved: SavedFile | undefined,
  python: string,
): Promise<Decision | undefined> {
  if (!existsSync(live) || contentOf(sealed)?.toString() === stampOf(live)) return undefined;
  const [{ rows = {}, error } = {}] = await onDatabases(python, 'verify', [[live]]);
  const before = saved?.rows ?? {};
  const newer = (rows.messages ?? 0) > (before.messages ?? 0);
  const sound = error === undefined && rowDifferences(before, rows).losses.length === 0;
  return newer && sound ? { notes: ['was kept, as it holds newer chats'] } : undefined;
}
