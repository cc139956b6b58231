import { capture, forget } from './capture.ts';
import type { RestoreOptions } from './clear.ts';
import { type CommitRange, commitsBetween } from './commits.ts';
import { type Description, describe } from './describe.ts';
import { Git } from './git.ts';
import type { CodeRecord } from './record.ts';
import { resolveTag, type Target } from './resolve.ts';
import { checkRestore, type Restored, restore } from './restore.ts';
import { editsIn, statusOf } from './status.ts';
import { planSwitch, switchTo } from './switch.ts';
import { listReleases, type ReleaseList } from './tags.ts';
import { exportTree } from './tree.ts';

export { CodeRecordSchema } from './record.ts';
export type { CodeRecord, CommitRange, Description, ReleaseList, Restored, RestoreOptions, Target };

/** Hermes's git checkout. Only `releases`, `resolve` and `commitsTo` use the network. */
export class Repository {
  readonly path: string;
  readonly #git: Git;

  constructor(path: string, env: NodeJS.ProcessEnv = process.env) {
    this.path = path;
    this.#git = new Git(path, env);
  }

  describe(): Promise<Description> {
    return describe(this.#git);
  }

  /** The files that the user changed or added. What the installer and npm leave is not counted. */
  async edits(): Promise<string[]> {
    return editsIn(await statusOf(this.#git));
  }

  /** Newest first. */
  async releases(): Promise<ReleaseList> {
    return listReleases(this.#git, (await this.describe()).commit);
  }

  /** Fetches just this tag, with all that is needed to switch to it offline. */
  resolve(tag: string): Promise<Target> {
    return resolveTag(this.#git, tag);
  }

  async commitsTo(target: Target): Promise<CommitRange> {
    return commitsBetween(this.#git, (await this.describe()).commit, target.commit);
  }

  /** Writes the commit's files into `folder`. */
  exportTree(commit: string, folder: string): Promise<void> {
    return exportTree(this.#git, commit, folder);
  }

  /** Refuses, naming the files, if there are edits that are not allowed or that the switch would overwrite. */
  async checkSwitch(commit: string, options: { readonly allowDirty: boolean }): Promise<void> {
    await planSwitch(this.#git, commit, options.allowDirty);
  }

  /** Detaches HEAD at the commit and carries local edits over. Capture first. */
  switchTo(commit: string): Promise<void> {
    return switchTo(this.#git, commit);
  }

  /** Changes no file of the checkout. Copies of edited files go into `folder`. */
  capture(id: string, folder: string): Promise<CodeRecord> {
    return capture(this.#git, id, folder);
  }

  /** Refuses if `restore` could not finish, such as when the commit is gone. */
  checkRestore(record: CodeRecord, folder: string): Promise<void> {
    return checkRestore(this.#git, record, folder);
  }

  /** Can be killed anywhere and run again. */
  restore(record: CodeRecord, options: RestoreOptions): Promise<Restored> {
    return restore(this.#git, record, options);
  }

  /** Drops the tags of a pruned point, unless nothing else holds its commit. */
  forget(record: CodeRecord): Promise<void> {
    return forget(this.#git, record);
  }
}
