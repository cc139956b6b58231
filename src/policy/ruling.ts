import type { Access } from '../core/access.ts';
import type { Caller } from '../core/call.ts';
import type { Scope } from '../core/match/scope.ts';
import type { Permit } from '../core/permit.ts';
import type { Policy } from './policy.ts';

/** Everything that a verdict depends on. Evaluation reads nothing else. */
export interface Question {
  readonly access: Access;
  readonly caller: Caller;
  readonly policy: Policy;
  /** The live grants that cover the access. */
  readonly permits: readonly Permit[];
  readonly isPrivateAddress: boolean;
}

/** The verdict on one access, with what follows from it. */
export type Ruling = Allowed | Stopped;

interface Allowed {
  readonly verdict: 'allow';
  readonly rule: string;
  /** What matched. A default has no scope. */
  readonly scopes: readonly Scope[];
  /** The grants that the verdict rests on. */
  readonly permits: readonly Permit[];
}

export interface Stopped {
  readonly verdict: 'confirm' | 'deny';
  readonly rule: string;
  readonly reason: string;
  readonly remedy: Remedy;
  /** The parts of the reason that screens gave. A person must see them before confirming. */
  readonly objections?: readonly string[] | undefined;
}

export type Remedy =
  /** A grant lets it through, if it names these confirm rules. */
  | { readonly by: 'grant'; readonly rules: readonly string[] }
  /** No grant helps. The advice says what would. */
  | { readonly by: 'advice'; readonly advice: string };
