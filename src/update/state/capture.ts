import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { onDatabases, SYSTEM_PYTHON } from './databases.ts';
import { contentOf, homesIn, stampOf, stateFiles } from './files.ts';
import { copyDurably } from './moves.ts';
import { placesOf, type SavedFile, type Snapshot, type StateRecord } from './record.ts';

export interface CaptureRequest {
  readonly hermesRoot: string;
  /** Hermes's Python, if it has an environment. */
  readonly python?: string | undefined;
  readonly folder: string;
  /** Copies a damaged database byte for byte instead of failing, since damage is a reason to roll back. */
  readonly salvage?: boolean | undefined;
}

/** Safe while Hermes runs. Fails unless every file was saved. */
export async function captureState({ hermesRoot, python, folder, salvage }: CaptureRequest): Promise<StateRecord> {
  const homes = homesIn(hermesRoot);
  const files: SavedFile[] = stateFiles(hermesRoot, homes).map((file) => ({
    ...file,
    stamp: stampOf(join(hermesRoot, file.path)),
  }));
  const interpreter = python && existsSync(python) ? realpathSync(python) : SYSTEM_PYTHON;
  const record: StateRecord = { hermes_root: hermesRoot, homes, python: interpreter, files };
  const places = ({ path }: SavedFile) => placesOf({ record, folder }, path);

  for (const file of files) {
    const { live, saved } = places(file);
    saving(live, () => {
      makePrivateFolder(dirname(saved));
      if (file.kind !== 'database') replaceFile(saved, readFileSync(live), { mode: 0o600 });
    });
  }

  const databases = files.filter(({ kind }) => kind === 'database');
  const jobs = databases.map(places).map(({ live, saved }) => [live, saved]);
  const results = await onDatabases(interpreter, 'backup', jobs);
  for (const [index, file] of databases.entries()) {
    const { error, rows, schema } = results[index] ?? {};
    const { live, saved } = places(file);
    if (error === undefined) Object.assign(file, { rows, schema });
    else if (salvage && /not a database|malformed/.test(error)) saving(live, () => copyDurably(live, saved));
    else throw cannotSave(live, error);
  }
  return record;
}

/**
 * Notes how the operation that began at this snapshot left the state. A restore can then tell its changes from the
 * user's later ones, such as a rotated token. Of a database, only the stamp is kept.
 */
export function sealState(snapshot: Snapshot): void {
  const { hermes_root: root, homes, files } = snapshot.record;
  const kinds = new Map([...files, ...stateFiles(root, homes)].map(({ path, kind }) => [path, kind]));
  for (const [path, kind] of kinds) {
    if (kind === 'config') continue;
    const { live, sealed } = placesOf(snapshot, path);
    saving(live, () => {
      makePrivateFolder(dirname(sealed));
      replaceFile(sealed, kind === 'database' ? stampOf(live) : (contentOf(live) ?? ''), { mode: 0o600 });
    });
  }
}

function saving(path: string, save: () => void): void {
  try {
    save();
  } catch (error) {
    throw cannotSave(path, messageOf(error));
  }
}

function cannotSave(path: string, cause: string): UpdateError {
  const fix = 'Free some space, close what locks it, or repair or move the file; then try again.';
  return new UpdateError(printable(`Could not save ${path} in a restore point: ${cause}. ${fix}`));
}
