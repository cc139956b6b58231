// What is kept of a trial, in `trial.json`.
import * as v from 'valibot';
import { OutcomeSchema } from './run-outcome.ts';

/** Below the top of the copy, and never in a repository's own folder. */
const relativePath = v.pipe(
  v.string(),
  v.check((path) => path.split('/').every((name) => !/^\.{0,2}$/.test(name) && !isGitFolder(name)), 'not a plain path'),
);

const entry = v.variant('type', [
  v.object({ type: v.literal('file'), sha256: v.string(), size: v.number(), mode: v.number() }),
  v.object({ type: v.literal('link'), target: v.string() }),
  v.object({ type: v.literal('folder') }),
]);

/** `null` where there was, or is, nothing. */
const change = v.object({ path: relativePath, before: v.nullable(entry), after: v.nullable(entry) });

const source = v.variant('type', [
  v.object({ type: v.literal('folder'), path: v.string() }),
  v.object({ type: v.literal('git'), url: v.string(), commit: v.string() }),
  v.object({ type: v.literal('empty') }),
]);

export const trialRecord = v.object({
  version: v.literal(1, 'it was written by another version of Guard'),
  id: v.string(),
  created_at: v.pipe(v.string(), v.isoTimestamp()),
  command: v.array(v.string()),
  source,
  channel: v.string(),
  /** What the copy did not get. */
  left_out: v.array(v.string()),
  run: OutcomeSchema,
  /** A folder comes before what it holds. */
  changes: v.array(change),
  /** Why the changes could not be listed. */
  changes_unknown: v.optional(v.string()),
  /** Without `at`, the promotion was begun and has not ended. */
  promotion: v.optional(v.object({ to: v.string(), at: v.optional(v.string()) })),
});

export type Entry = v.InferOutput<typeof entry>;
export type Change = v.InferOutput<typeof change>;
export type Source = v.InferOutput<typeof source>;
export type TrialRecord = v.InferOutput<typeof trialRecord>;

export function isGitFolder(name: string): boolean {
  return name.toLowerCase() === '.git';
}
