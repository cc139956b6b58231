import * as v from 'valibot';

const CommitId = v.pipe(v.string(), v.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, 'Expected the full id of a commit'));
const InRepository = v.pipe(
  v.string(),
  v.check((path) => path.split('/').every((name) => !['', '.', '..', '.git'].includes(name)), 'Expected a plain path'),
);

/** The code of a restore point. With only `commit` and `branch`, it parses to a point without edits. */
export const CodeRecordSchema = v.object({
  commit: CommitId,
  /** Null on a detached HEAD. */
  branch: v.nullable(v.string()),
  tag: v.nullish(v.string(), null),
  /** Hermes's own. */
  version: v.nullish(v.string(), null),
  release_date: v.nullish(v.string(), null),
  /** The tag that keeps the commit alive. */
  held_by: v.nullish(v.pipe(v.string(), v.regex(/^guard\/[\w.-]+$/)), null),
  /** A commit of the index, where changes were staged. */
  staged: v.nullish(CommitId, null),
  /** Edited and untracked files. The point's folder has a copy of each. */
  saved: v.optional(v.array(InRepository), []),
  deleted: v.optional(v.array(InRepository), []),
});

export type CodeRecord = v.InferOutput<typeof CodeRecordSchema>;
