// Each trial has a folder under `guard/trials`, which the agent may not change.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { GuardError, messageOf } from '../../core/errors.ts';
import type { Locations } from '../../core/locations.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { printable } from '../../core/text.ts';
import { typableId } from '../../core/typable-id.ts';
import { type TrialRecord, trialRecord } from './record.ts';

const ID_LENGTH = 8;
const ID = /^[a-z\d]{8}$/;

export interface TrialFolder {
  readonly id: string;
  readonly path: string;
  readonly record: string;
  /** The changed files alone, as they were and as they became. */
  readonly before: string;
  readonly after: string;
  /** Holds the copy, and is removed when the run ends. */
  readonly scratch: string;
}

export class TrialStore {
  readonly #root: string;

  constructor({ hermesHome }: Locations) {
    this.#root = join(hermesHome, 'guard', 'trials');
  }

  create(): TrialFolder {
    const id = typableId(ID_LENGTH);
    makePrivateFolder(join(this.#root, id));
    const folder = this.find(id);
    for (const part of [folder.before, folder.after, folder.scratch]) mkdirSync(part);
    return folder;
  }

  find(typed: string): TrialFolder {
    const id = typed.trim().toLowerCase();
    if (!ID.test(id) || !existsSync(join(this.#root, id)))
      throw new GuardError(`there is no trial "${printable(typed)}"; "guard trial list" shows them`);
    const path = realpathSync(join(this.#root, id));
    const at = (name: string): string => join(path, name);
    return { id, path, record: at('trial.json'), before: at('a'), after: at('b'), scratch: at('scratch') };
  }

  /** The newest first, and what is wrong with those that cannot be read. */
  list(): { trials: TrialRecord[]; problems: string[] } {
    const trials: TrialRecord[] = [];
    const problems: string[] = [];
    for (const id of existsSync(this.#root) ? readdirSync(this.#root).filter((name) => ID.test(name)) : []) {
      try {
        trials.push(readTrial(this.find(id)));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return { trials: trials.sort((a, b) => b.created_at.localeCompare(a.created_at)), problems };
  }
}

export function readTrial({ id, record }: TrialFolder): TrialRecord {
  try {
    return v.parse(trialRecord, JSON.parse(readFileSync(record, 'utf8')));
  } catch (error) {
    const fault = existsSync(record) ? `cannot be read (${printable(messageOf(error))})` : 'has not finished';
    throw new GuardError(`trial ${id} ${fault}; "guard trial discard ${id}" removes it`);
  }
}

export function writeTrial(folder: TrialFolder, trial: TrialRecord): void {
  replaceFile(folder.record, `${JSON.stringify(trial)}\n`, { mode: 0o600 });
}

/** A trial can leave folders that are locked, or nested deeper than Node can name. */
export function removeTree(path: string): void {
  spawnSync('chmod', ['-R', 'u+rwX', path]);
  if (spawnSync('rm', ['-rf', path]).status !== 0) throw new GuardError(`${printable(path)} could not be removed`);
}
