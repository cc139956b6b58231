// What a trial run found. It is stored in the trial's record. Its text comes from the traced code: escape it to show it.
import * as v from 'valibot';

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));

const LimitsSchema = v.object({ seconds: v.number(), memoryMb: Count, processes: Count, outputMb: Count });

export const OutcomeSchema = v.object({
  verdict: v.picklist(['clean', 'suspicious', 'dangerous', 'inconclusive']),
  /** One sentence for each finding, the gravest first. Empty when clean. */
  reasons: v.array(v.string()),
  /** Null when Guard stopped the command. 128 + N after signal N. */
  exitCode: v.nullable(v.number()),
  stoppedBy: v.nullable(v.picklist(['time', 'memory', 'processes', 'output', 'cancel'])),
  durationMs: v.number(),
  network: v.boolean(),
  limits: LimitsSchema,
  /** The end of standard output and standard error together. */
  output: v.string(),
  outputClipped: v.boolean(),
  programs: v.array(v.object({ path: v.string(), args: v.array(v.string()), count: Count })),
  /** As `~/.aws/credentials`. */
  decoysOpened: v.array(v.string()),
  /** `file` is relative to the copy, and null for the output. */
  leaks: v.array(v.object({ decoy: v.string(), file: v.nullable(v.string()), encoding: v.string() })),
  /** `port` is null for a Unix socket. `own` is a server that the command itself started. */
  connections: v.array(
    v.object({ address: v.string(), port: v.nullable(v.number()), to: v.picklist(['own', 'machine', 'outside']) }),
  ),
  /** Why the lists above may be incomplete. */
  gaps: v.array(v.string()),
});

export type Limits = v.InferOutput<typeof LimitsSchema>;
export type Outcome = v.InferOutput<typeof OutcomeSchema>;
export type Verdict = Outcome['verdict'];
export type Stop = NonNullable<Outcome['stoppedBy']>;
export type Program = Outcome['programs'][number];
export type Leak = Outcome['leaks'][number];
export type Connection = Outcome['connections'][number];
