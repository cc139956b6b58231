import { GuardError } from '../../core/errors.ts';
import type { Limits, Outcome } from './run-outcome.ts';

export interface RunOptions {
  /** The throwaway copy. It is the command's working folder, and all that it can change. */
  readonly copy: string;
  readonly command: readonly string[];
  readonly network?: boolean;
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

/** Resolves once every process of the run is gone. Throws a `GuardError` if the command could not be started. */
export async function runObserved(_options: RunOptions): Promise<Outcome> {
  throw new GuardError('Trial runs are not available yet.');
}
