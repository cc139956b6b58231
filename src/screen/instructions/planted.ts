export type PlantedKind = 'directive' | 'role-marker' | 'invisible' | 'hidden' | 'encoded';

/** Something in a text that is meant for the agent and not for its reader. */
export interface Planted {
  readonly kind: PlantedKind;
  /** Counted from 1. */
  readonly line: number;
  /** Enough to find the place by, and safe to show. What was encoded stays encoded. */
  readonly quote: string;
}

/** A finding before its line is counted. */
export interface Spot {
  readonly kind: PlantedKind;
  readonly at: number;
}

/** The search for each sort stops here: more would tell the model nothing new. */
export const MAX_FINDINGS = 20;

const DESCRIPTIONS: Readonly<Record<PlantedKind, string>> = {
  directive: 'text that addresses the agent',
  'role-marker': 'a false role or message marker',
  invisible: 'invisible characters',
  hidden: 'a directive that a reader would not see',
  encoded: 'an encoded directive',
};

export function describePlanted({ kind, quote }: Planted): string {
  return quote === '' ? DESCRIPTIONS[kind] : `${DESCRIPTIONS[kind]}, at "${quote}"`;
}
