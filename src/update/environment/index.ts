import type { EnvironmentRecord } from './record.ts';

export { type EnvironmentRecord, EnvironmentRecordSchema } from './record.ts';

type Progress = (step: string) => void;

export interface Site {
  /** The repository's real path. */
  readonly repo: string;
  readonly hermesRoot: string;
  readonly userHome: string;
  /** A folder of this repository's store, for kept environments alone. It is made when needed. */
  readonly shelf: string;
}

export interface Environment {
  readonly layout: 'classic' | 'managed';
  readonly path: string;
  readonly python: string;
}

export interface PackageChange {
  readonly name: string;
  readonly from: string | null;
  readonly to: string | null;
}

export interface Build {
  /** Null where Hermes's own sync decides, after the switch. */
  readonly changes: readonly PackageChange[] | null;
}

/** Undefined: the repository is updated as code only. Ask again after activating or restoring: the path can change. */
export declare function findEnvironment(site: Site): Environment | undefined;
/** Null where there is no environment. Quick when this environment is kept already. */
export declare function captureEnvironment(site: Site): EnvironmentRecord | null;
/** For a dry run. `source` is a throwaway export of the target commit. */
export declare function planEnvironment(site: Site, source: string, progress: Progress): Promise<Build['changes']>;
/** Changes nothing that Hermes uses. `source` is a throwaway export, not needed afterwards. Null: code only. */
export declare function buildEnvironment(site: Site, source: string, progress: Progress): Promise<Build | null>;
/** Call once the code is switched. To undo, restore the record captured before. */
export declare function activateEnvironment(site: Site, build: Build, progress: Progress): Promise<void>;
/** Throws if restoring would fail, so that a rollback can refuse before it changes anything. */
export declare function assertRestorable(site: Site, record: EnvironmentRecord): void;
/** Offline and repeatable. Returns notes for the user. */
export declare function restoreEnvironment(site: Site, record: EnvironmentRecord): string[];
/** Removes unfinished builds and the environments that no record names. Call after an undo too. */
export declare function pruneEnvironments(site: Site, records: readonly EnvironmentRecord[]): void;
