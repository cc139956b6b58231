// What an update asks of Hermes itself. The adapter answers, so that neither imports the other.

export interface HermesTarget {
  /** The Python of the environment to examine. */
  readonly python: string;
  /** The default profile's home. Every profile in it is covered. */
  readonly hermesRoot: string;
}

export interface Health {
  /** One sentence each. The same fault gives the same sentence, so that two runs can be compared. */
  readonly faults: readonly string[];
  /** The profiles in which Guard blocked a denied call. */
  readonly guarded: readonly string[];
}

export interface HermesChecks {
  /** Checks that Hermes imports and that Guard blocks. Touches no config, token or database, so a gateway may run. */
  health(target: HermesTarget): Promise<Health>;
  /** Has Hermes migrate each profile's config and session database. Returns warnings; a failure is a `GuardError`. */
  migrate(target: HermesTarget): Promise<string[]>;
}

/** The faults to blame on an update: those that were not there before it. */
export function newFaults(baseline: Health, now: Health): string[] {
  return now.faults.filter((fault) => !baseline.faults.includes(fault));
}
