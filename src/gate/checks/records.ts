import * as v from 'valibot';
import type { Call } from '../../core/call.ts';
import { digestOf } from '../../core/digest.ts';
import type { Section } from '../session-store.ts';

const digests = v.array(v.string());

/** Digests of the paths of the files that the agent has read or written, the latest last. */
export const KNOWN_FILES: Section<string[]> = { name: 'known-files', schema: digests, initial: [] };
export const MAX_KNOWN_FILES = 5000;

/** Digests of the working trees on which tests have passed, the latest last. */
export const TESTED_TREES: Section<string[]> = { name: 'tested-trees', schema: digests, initial: [] };
export const MAX_TESTED_TREES = 20;

interface Turn {
  readonly id: string;
  readonly calls: number;
}

/** The latest last. A background subagent of an earlier turn may still be making calls. */
export const TURNS: Section<Turn[]> = {
  name: 'turns',
  schema: v.array(v.object({ id: v.string(), calls: v.number() })),
  initial: [],
};
export const MAX_TURNS = 20;

/** A call that names no turn belongs to the latest. */
export function turnOf({ turnId }: Call, turns: readonly Turn[]): Turn | undefined {
  if (!turnId) return turns.at(-1);
  const id = digestOf(turnId);
  return turns.find((turn) => turn.id === id) ?? { id, calls: 0 };
}

export const USAGE: Section<{ day: string; tokens: number }> = {
  name: 'tokens',
  schema: v.object({ day: v.string(), tokens: v.number() }),
  initial: { day: '', tokens: 0 },
};

/** By this machine's clock and time zone. */
export function today(): string {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}
