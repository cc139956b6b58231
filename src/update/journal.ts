// The journal is written once, before the first change. From then on it is only renamed and removed, which a full disk
// allows.

import { randomBytes } from 'node:crypto';
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { messageOf } from '../core/errors.ts';
import { makePrivateFolder } from '../core/private-folder.ts';
import { UpdateError } from './error.ts';
import { Gateway } from './gateway/index.ts';
import { Pin } from './pin.ts';
import { PointId } from './point.ts';
import { flushFileSystem, flushFolder, readRecord, writeRecord } from './records.ts';
import type { Site } from './site.ts';

/** Room for git's index and the config, given back when undoing. Random, so that no file system compresses it. */
const RESERVE_BYTES = 4 * 1024 * 1024;

const Journal = v.object({
  version: v.literal(1),
  operation: v.picklist(['apply', 'rollback']),
  started_at: v.string(),
  /** The tag, or the id of a point. */
  target: v.string(),
  target_commit: v.string(),
  /** The point that undoes it. Until that point exists, nothing has changed but that gateways may be stopped. */
  from: PointId,
  /** The pin once it is committed. */
  pin: v.nullable(Pin),
  gateways: v.array(Gateway),
});
export type Journal = v.InferOutput<typeof Journal>;

const Origin = v.object({ restore_dir: v.string(), hermes_home: v.string() });

export function beginJournal(site: Site, journal: Journal): void {
  const { store, locations } = site;
  makePrivateFolder(store.folder);
  // Of an update that the user chose not to recover.
  for (const file of [store.journal, store.committedJournal].filter(existsSync)) rmSync(file);
  writeFileSync(store.reserve, randomBytes(RESERVE_BYTES));
  writeRecord(originFile(site), { restore_dir: store.restoreDir, hermes_home: locations.hermesHome });
  writeRecord(store.journal, journal);
}

/** The commit point. git does not flush the files that it checks out, and past here nothing would mend them. */
export function commitJournal({ store, repository }: Site): void {
  flushFileSystem(repository.path);
  renameSync(store.journal, store.committedJournal);
  flushFolder(store.folder);
}

export function readJournal({ store }: Site): { journal: Journal; isCommitted: boolean } | undefined {
  try {
    const open = readRecord(store.journal, Journal);
    const journal = open ?? readRecord(store.committedJournal, Journal);
    return journal && { journal, isCommitted: !open };
  } catch (error) {
    throw new UpdateError(
      `${messageOf(error)}. Delete it, then choose a point of "guard update history" to roll back to.`,
    );
  }
}

export function releaseReserve({ store }: Site): void {
  rmSync(store.reserve, { force: true });
}

export function endJournal(site: Site): void {
  const { journal, committedJournal, folder } = site.store;
  for (const file of [journal, committedJournal]) rmSync(file, { force: true });
  if (existsSync(folder)) flushFolder(folder);
  rmSync(originFile(site), { force: true });
}

/** Where an unfinished update keeps its journal. The next command may be given another restore folder or home. */
export function readOrigin(site: Site): v.InferOutput<typeof Origin> | undefined {
  return readRecord(originFile(site), Origin);
}

export function originFile({ controlFolder }: Site): string {
  return join(controlFolder, 'origin.json');
}
