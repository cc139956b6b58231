// Each action that can be undone has a folder under `guard/undo`, which the agent may not change.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { GuardError, messageOf } from '../../core/errors.ts';
import { listFolder } from '../../core/file-view.ts';
import type { Locations } from '../../core/locations.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { printable } from '../../core/text.ts';
import { typableId } from '../../core/typable-id.ts';
import { type ActionRecord, actionRecord, type Change, RECORD_ID, undoCommand } from './record.ts';

const ID_LENGTH = 8;

export class RecordStore {
  readonly #root: string;

  constructor({ hermesHome }: Locations) {
    this.#root = join(hermesHome, 'guard', 'undo');
  }

  /** Records first, so that a crash leaves nothing that cannot be undone. Returns the command that undoes it. */
  recordThen(change: Change, act: (id: string) => void): string {
    const id = typableId(ID_LENGTH);
    try {
      makePrivateFolder(join(this.#root, id));
      const record: ActionRecord = { version: 1, id, created_at: new Date().toISOString(), ...change };
      replaceFile(this.#recordFile(id), `${JSON.stringify(record)}\n`, { mode: 0o600 });
    } catch (error) {
      throw new GuardError(`nothing was done, because Guard cannot record how to undo it: ${messageOf(error)}`);
    }
    try {
      act(id);
    } catch (error) {
      if (existsSync(this.heldFile(id)))
        throw new GuardError(`${messageOf(error)}; "${undoCommand(id)}" puts the file back`);
      this.remove(id);
      throw error;
    }
    return undoCommand(id);
  }

  find(typed: string): ActionRecord {
    const id = typed.trim().toLowerCase();
    if (!RECORD_ID.test(id) || !existsSync(this.#recordFile(id)))
      throw new GuardError(`there is no action "${printable(typed)}" to undo; "guard undo" lists them`);
    try {
      return { ...v.parse(actionRecord, JSON.parse(readFileSync(this.#recordFile(id), 'utf8'))), id };
    } catch (error) {
      throw new GuardError(printable(`${this.#recordFile(id)} cannot be read: ${messageOf(error)}`));
    }
  }

  /** The newest first, and what is wrong with those that cannot be read. */
  list(): { records: ActionRecord[]; problems: string[] } {
    const records: ActionRecord[] = [];
    const problems: string[] = [];
    for (const { name } of listFolder(this.#root).filter(({ name }) => existsSync(this.#recordFile(name)))) {
      try {
        records.push(this.find(name));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return { records: records.sort((a, b) => b.created_at.localeCompare(a.created_at)), problems };
  }

  heldFile(id: string): string {
    return join(this.#root, id, 'file');
  }

  remove(id: string): void {
    rmSync(join(this.#root, id), { recursive: true, force: true });
  }

  #recordFile(id: string): string {
    return join(this.#root, id, 'action.json');
  }
}
