import { UpdateError } from '../error.ts';
import type { Layout } from '../install/index.ts';
import type { CodeRecord } from './record.ts';

export { type CodeRecord, CodeRecordSchema } from './record.ts';

export type Description = Pick<CodeRecord, 'commit' | 'branch' | 'tag' | 'version' | 'release_date'>;
export interface ReleaseList {
  readonly releases: readonly { readonly tag: string; readonly commit: string; readonly current: boolean }[];
  /** Why only local tags are listed, or null. */
  readonly offline: string | null;
}
export interface Target {
  readonly tag: string;
  readonly commit: string;
  readonly version: string | null;
  readonly layout: Layout;
  /** Why the local tag was not compared with the remote's, or null. */
  readonly offline: string | null;
}
export interface Commit {
  readonly commit: string;
  readonly subject: string;
}
export interface CommitRange {
  readonly added: readonly Commit[];
  readonly removed: readonly Commit[];
  /** False where a shallow clone's missing history could not be read. */
  readonly complete: boolean;
}
export interface RestoreOptions {
  /** The folder that `capture` was given. */
  readonly folder: string;
  /** Where files in the way are moved. It is made only when needed. */
  readonly displaced: string;
  /** When undoing: the commit that the failed step was going to, whose half-written files are cleared away. */
  readonly abandoned: string | null;
}
export interface Restored {
  /** Names in the repository, now under `displaced`. */
  readonly displaced: readonly string[];
  /** Sentences for the user, such as that the branch has moved on. */
  readonly notes: readonly string[];
}

function pending(..._: unknown[]): never {
  throw new UpdateError('Not implemented yet.');
}

/** Hermes's git checkout. Only `releases`, `resolve` and `commitsTo` use the network. */
export class Repository {
  readonly path: string;

  constructor(path: string, _env: NodeJS.ProcessEnv = process.env) {
    this.path = path;
  }

  describe(): Promise<Description> {
    return pending();
  }

  /** The files that the user changed or added. What the installer and npm leave is not counted. */
  edits(): Promise<string[]> {
    return pending();
  }

  /** Newest first. */
  releases(): Promise<ReleaseList> {
    return pending();
  }

  /** Fetches just this tag, with all that is needed to switch to it offline. */
  resolve(tag: string): Promise<Target> {
    return pending(tag);
  }

  commitsTo(target: Target): Promise<CommitRange> {
    return pending(target);
  }

  /** Writes the commit's files into `folder`. */
  exportTree(commit: string, folder: string): Promise<void> {
    return pending(commit, folder);
  }

  /** Refuses, naming the files, if there are edits that are not allowed or that the switch would overwrite. */
  checkSwitch(commit: string, options: { readonly allowDirty: boolean }): Promise<void> {
    return pending(commit, options);
  }

  /** Detaches HEAD at the commit and carries local edits over. Capture first. */
  switchTo(commit: string): Promise<void> {
    return pending(commit);
  }

  /** Changes no file of the checkout. Copies of edited files go into `folder`. */
  capture(id: string, folder: string): Promise<CodeRecord> {
    return pending(id, folder);
  }

  /** Refuses if `restore` could not finish, such as when the commit is gone. */
  checkRestore(record: CodeRecord, folder: string): Promise<void> {
    return pending(record, folder);
  }

  /** Can be killed anywhere and run again. */
  restore(record: CodeRecord, options: RestoreOptions): Promise<Restored> {
    return pending(record, options);
  }

  /** Drops the tags of a pruned point, unless nothing else holds its commit. */
  forget(record: CodeRecord): Promise<void> {
    return pending(record);
  }
}
