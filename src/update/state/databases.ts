// Node 20 has no SQLite, so a Python does that work.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import * as v from 'valibot';
import { messageOf } from '../../core/errors.ts';
import { clip, printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { RowCounts } from './record.ts';

/** For an install with no environment, or one whose interpreter is gone. */
export const SYSTEM_PYTHON = 'python3';
const TIMEOUT_MS = 600_000;

const Result = v.partial(v.object({ rows: RowCounts, schema: v.string(), held: v.boolean(), error: v.string() }));
export type DatabaseResult = v.InferOutput<typeof Result>;

/** One result for each job. A job is a database's path, followed for `backup` by that of its copy. */
export async function onDatabases(
  python: string,
  task: 'backup' | 'verify' | 'in-use',
  jobs: readonly (readonly string[])[],
): Promise<DatabaseResult[]> {
  if (jobs.length === 0) return [];
  const program = isAbsolute(python) && existsSync(python) ? python : SYSTEM_PYTHON;
  // Without site packages, so that no broken or hostile one is loaded.
  const args = ['-I', '-S', join(__dirname, 'databases.py'), task, ...jobs.map((job) => JSON.stringify(job))];
  try {
    const running = promisify(execFile)(program, args, { timeout: TIMEOUT_MS, killSignal: 'SIGKILL' });
    running.child.stdin?.end();
    return v.parse(v.pipe(v.array(Result), v.length(jobs.length)), JSON.parse((await running).stdout));
  } catch (error) {
    const cause = printable(clip(messageOf(error).trim().split('\n').at(-1) ?? '', 300));
    throw new UpdateError(`${program} could not read Hermes's databases: ${cause}. It needs Python 3.9 with sqlite3.`);
  }
}
