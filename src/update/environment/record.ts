import * as v from 'valibot';

/** A small file that selects or starts an environment, as it was. */
const SelectorSchema = v.variant('kind', [
  v.object({ kind: v.literal('file'), path: v.string(), text: v.string(), mode: v.number() }),
  v.object({ kind: v.literal('link'), path: v.string(), target: v.string() }),
  v.object({ kind: v.literal('absent'), path: v.string() }),
]);

/** The environment's part of a restore point. */
export const EnvironmentRecordSchema = v.object({
  layout: v.picklist(['classic', 'managed']),
  /** The folder that is kept and put back: the virtual environment, or the managed generation around it. */
  folder: v.string(),
  /** Names the folder's contents, and its kept copy. */
  fingerprint: v.pipe(v.string(), v.hexadecimal()),
  python: v.string(),
  python_version: v.string(),
  /** Versions by package name. */
  packages: v.record(v.string(), v.string()),
  selectors: v.array(SelectorSchema),
});

export type Selector = v.InferOutput<typeof SelectorSchema>;
export type EnvironmentRecord = v.InferOutput<typeof EnvironmentRecordSchema>;
