import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { elapsedMs } from '../../core/clock.ts';
import { isWithin } from '../../core/paths.ts';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import type { Git } from './git.ts';

const PATIENCE_MS = 15_000;

/** Removes the locks that a killed git left. One that is still at work, even as an orphan, is waited for. */
export async function clearStaleLocks(git: Git): Promise<void> {
  const folders = await git.list(['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir']);
  const deadline = elapsedMs() + PATIENCE_MS;
  for (let locks = locksIn(folders); locks.length > 0; locks = locksIn(folders)) {
    const [pid] = gitsAtWork(git.path);
    if (pid === undefined) {
      for (const lock of locks) rmSync(lock, { force: true });
      return;
    }
    if (elapsedMs() > deadline) {
      throw new UpdateError(`git (process ${pid}) is at work in ${printable(git.path)}. Try again when it has ended.`);
    }
    await sleep(50);
  }
}

function locksIn(gitFolders: readonly string[]): string[] {
  return [...new Set(gitFolders)].flatMap((folder) => {
    const top = readdirSync(folder);
    const refs = top.includes('refs') ? readdirSync(join(folder, 'refs'), { recursive: true, encoding: 'utf8' }) : [];
    return [...top, ...refs.map((name) => join('refs', name))]
      .filter((name) => name.endsWith('.lock') || name === 'packed-refs.new')
      .map((name) => join(folder, name));
  });
}

/** Git works from the top of the repository. Without /proc, any git counts. */
function gitsAtWork(repository: string): string[] {
  if (process.platform !== 'linux') {
    return spawnSync('pgrep', ['-x', 'git'], { encoding: 'utf8', timeout: 5000 }).stdout?.match(/\d+/g) ?? [];
  }
  return readdirSync('/proc').filter((pid) => {
    try {
      const isGit = readFileSync(`/proc/${pid}/comm`, 'utf8') === 'git\n';
      return isGit && isWithin(readlinkSync(`/proc/${pid}/cwd`), repository);
    } catch {
      return false; // Not a process, gone, or another user's.
    }
  });
}
