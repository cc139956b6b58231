import type { Scope } from './match/scope.ts';

/** A live grant, as the order of evaluation sees it. */
export interface Permit {
  readonly id: string;
  readonly scope: Scope;
  /** The confirm rules that it satisfies. */
  readonly rules: readonly string[];
  /** Using it changes the store: it is spent, or claimed for the session. */
  readonly changesOnUse: boolean;
}
