import { GuardError } from '../../core/errors.ts';
import type { Locations } from '../../core/locations.ts';
import { nameFew } from '../../core/text.ts';

const MAX_NAMED = 5;

export interface Site {
  readonly locations: Locations;
  /** Absolute paths that hold Guard's or Hermes's code, besides the usual places. */
  readonly protect: readonly string[];
  /** Why the policy denies changing this path, or does not freely allow reading it. In quarantine it has another. */
  readonly policyRefusal: (path: string) => string | undefined;
}

export interface Outcome {
  readonly done: string;
  /** The command with which a person takes it back. */
  readonly undo?: string;
}

/** An action that has passed the guardrails. Nothing changes until `run`. */
export interface Step {
  readonly summary: string;
  readonly preview: readonly string[];
  /** Whatever must still be the same after approval. */
  readonly identity: unknown;
  readonly run: () => Promise<Outcome> | Outcome;
}

/** A guardrail's no, which no approval lifts. */
export class Refusal extends GuardError {}

/** A line of a preview, or none where there is nothing to list. */
export function listing(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${heading}: ${nameFew(items, MAX_NAMED)}.`] : [];
}
