import type { Locations } from '../../core/locations.ts';
import { nameFew } from '../../core/text.ts';
import type { Policy, Rule } from '../../policy/policy.ts';

export type CheckName = 'never-matches' | 'shadowed' | 'redundant' | 'placeholder' | 'credentials' | 'chat-exceeds-cli';

export interface Flaw {
  readonly check: CheckName;
  /** A rule, or the id of a default. */
  readonly rule: Rule | string;
  /** It ends with the likely fix. */
  readonly message: string;
}

export interface Subject {
  readonly policy: Policy;
  readonly locations: Locations;
  /** Those that the policy names, and one that stands for all others. */
  readonly channels: readonly string[];
}

const MAX_NAMED = 3;

export function someOf(names: Iterable<string>): string {
  return nameFew([...new Set(names)], MAX_NAMED);
}
