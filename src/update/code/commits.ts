import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UpdateError } from '../error.ts';
import type { Git } from './git.ts';
import { FETCH_ALONE, isShallow } from './resolve.ts';
import { remoteOf } from './tags.ts';

interface Commit {
  readonly commit: string;
  readonly subject: string;
}

/** Each list is newest first. */
export interface CommitRange {
  readonly added: readonly Commit[];
  readonly removed: readonly Commit[];
  /** False where a shallow clone's missing history could not be read. */
  readonly complete: boolean;
}

export async function commitsBetween(git: Git, from: string, to: string): Promise<CommitRange> {
  if (from === to || !(await isShallow(git))) return compare(git, from, to);
  try {
    return await compareOnRemote(git, from, to);
  } catch (error) {
    if (!(error instanceof UpdateError)) throw error;
    // What seems to be removed may only be cut off from the target.
    return { added: (await compare(git, from, to)).added, removed: [], complete: false };
  }
}

async function compare(git: Git, from: string, to: string): Promise<CommitRange> {
  const lines = await git.list(['rev-list', '--left-right', '--pretty=oneline', `${from}...${to}`, '--']);
  const side = (mark: string): Commit[] =>
    lines.flatMap((line) => {
      const [, itsMark, commit, subject = ''] = /^([<>])(\w+) ?(.*)/s.exec(line) ?? [];
      return commit && itsMark === mark ? [{ commit, subject }] : [];
    });
  return { added: side('>'), removed: side('<'), complete: true };
}

/** Fetches the history, without any files, into a throwaway repository, so that the install stays shallow. */
async function compareOnRemote(git: Git, from: string, to: string): Promise<CommitRange> {
  const url = await git.run(['remote', 'get-url', '--', (await remoteOf(git)) ?? 'origin']);
  const history = git.at(await mkdtemp(join(tmpdir(), 'guard-history-')));
  try {
    await history.run(['init', '--bare']);
    await history.run(['remote', 'add', '--', 'origin', url]);
    await history.run(['fetch', ...FETCH_ALONE, '--filter=tree:0', 'origin', from, to], { online: true });
    return await compare(history, from, to);
  } finally {
    await rm(history.path, { recursive: true, force: true });
  }
}
