// The Python alpha's restore points: TIMESTAMP.json files of any repository, side by side. They hold code only.
import { existsSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as v from 'valibot';
import { messageOf } from '../core/errors.ts';
import { CodeRecordSchema } from './code/index.ts';
import type { DamagedPoint, Point } from './point.ts';
import { namesIn, readRecord } from './records.ts';
import type { Store } from './store.ts';

const FILE_NAME = /^\d{4}-\d\d-\d\dT.*\.json$/;

/** Its `version` is left out: that is the alpha's own, not Hermes's. */
const AlphaRecord = v.object({
  created_at: v.string(),
  repo_path: v.string(),
  git_commit: CodeRecordSchema.entries.commit,
  git_branch: v.nullish(v.string()),
  git_tag: v.nullish(v.string()),
  dirty: v.nullish(v.boolean()),
});

/** Newest first. */
export function alphaPoints({ restoreDir, repoPath }: Store): (Point | DamagedPoint)[] {
  const names = namesIn(restoreDir).filter((name) => FILE_NAME.test(name));
  return names.toReversed().flatMap((name): (Point | DamagedPoint)[] => {
    const id = basename(name, '.json');
    try {
      const record = readRecord(join(restoreDir, name), AlphaRecord);
      const isOurs = record && existsSync(record.repo_path) && realpathSync(record.repo_path) === repoPath;
      return isOurs ? [asPoint(id, record)] : [];
    } catch (error) {
      return [{ id, problem: messageOf(error) }];
    }
  });
}

function asPoint(id: string, record: v.InferOutput<typeof AlphaRecord>): Point {
  const branch = record.git_branch && record.git_branch !== 'HEAD' ? record.git_branch : null;
  return {
    version: 1,
    id,
    created_at: record.created_at.replace(/T(\d\d)-(\d\d)-/, 'T$1:$2:'),
    repo_path: record.repo_path,
    made_by: 'alpha',
    note: record.dirty ? 'had local edits, which were not saved' : null,
    healthy: null,
    pin: null,
    code: v.parse(CodeRecordSchema, { commit: record.git_commit, branch, tag: record.git_tag || null }),
    environment: null,
    state: null,
  };
}
