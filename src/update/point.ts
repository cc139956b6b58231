import * as v from 'valibot';
import { CodeRecordSchema } from './code/index.ts';
import { EnvironmentRecordSchema } from './environment/index.ts';
import { Pin } from './pin.ts';
import { StateRecord } from './state/index.ts';

/** Points are numbered from 1 in each repository's store. */
export const PointId = v.pipe(v.string(), v.regex(/^[1-9]\d*$/));

export const Point = v.object({
  version: v.literal(1),
  id: v.string(),
  created_at: v.string(),
  repo_path: v.string(),
  /** The command that made it. `apply` and `rollback` record what they went away from. */
  made_by: v.picklist(['checkpoint', 'apply', 'rollback', 'alpha']),
  note: v.nullable(v.string()),
  /** Whether Hermes passed every health check in this state. Only `apply` asks. */
  healthy: v.nullable(v.boolean()),
  pin: v.nullable(Pin),
  code: CodeRecordSchema,
  environment: v.nullable(EnvironmentRecordSchema),
  state: v.nullable(StateRecord),
});
export type Point = v.InferOutput<typeof Point>;
/** Only the alpha's points hold no state. */
export type FullPoint = Point & { readonly state: StateRecord };

/** A record that cannot be read. */
export interface DamagedPoint {
  readonly id: string;
  readonly problem: string;
}

export function isSound(point: Point | DamagedPoint): point is Point {
  return !('problem' in point);
}

/** What is shown of a point. The record itself also holds launchers and the names of private files. */
export function summaryOf({ id, created_at, made_by, note, code, environment, state }: Point) {
  const { commit, branch, tag, version, release_date } = code;
  return {
    ...{ id, created_at, made_by, note, commit, branch, tag, version, release_date },
    local_changes: [...code.saved, ...code.deleted].sort(),
    python: environment?.python ?? null,
    python_version: environment?.python_version ?? null,
    packages: environment?.packages ?? null,
    has_state: state !== null,
  };
}
export type PointSummary = ReturnType<typeof summaryOf>;
