import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GuardError } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import type { Copy } from './copy.ts';
import { plainGit } from './copy-source.ts';
import { entryAt, readEntry } from './files.ts';
import type { Change, Entry } from './record.ts';
import type { TrialFolder } from './store.ts';
import { walk } from './walk.ts';

const MAX_DIFF_MIB = 4;

/** What the run did to the copy. Both sides of each change are saved, so that the copy can go. */
export function keepChanges(copy: Copy, origin: string, folder: TrialFolder): Change[] {
  const now = entriesIn(copy.path);
  const changes = [...new Set([...copy.entries.keys(), ...now.keys()])]
    .sort()
    .map((path) => ({ path, before: copy.entries.get(path) ?? null, after: now.get(path) ?? null }))
    .filter(({ before, after }) => !isDeepStrictEqual(before, after));
  for (const { path, before, after } of changes) {
    save(path, after, copy.path, folder.after);
    if (!save(path, before, origin, folder.before))
      throw new GuardError(`${printable(path)} was also changed outside the trial while it ran`);
  }
  return changes;
}

/** The changes as a patch. Git sees only the saved files: nothing of the copy's `.git` is read or run. */
export function diffOf(folder: TrialFolder): string {
  const options = ['--no-index', '--no-prefix', '--no-renames', '--no-ext-diff', '--no-textconv'];
  const { env, ...settings } = plainGit(folder.path);
  const { stdout, status } = spawnSync('git', ['diff', ...options, 'a', 'b'], {
    ...settings,
    env: { ...env, GIT_DIR: '/dev/null' },
    maxBuffer: MAX_DIFF_MIB * 2 ** 20,
    timeout: 30_000,
  });
  const isWhole = status === 0 || status === 1;
  return isWhole ? stdout : `${stdout ?? ''}\n(The diff is cut short. The files are in ${folder.after})\n`;
}

function entriesIn(copy: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  chmodSync(copy, 0o700);
  walk(copy, {
    wants: (path, stats) => {
      if (!stats) throw new GuardError(`the name ${printable(path)} is not UTF-8`);
      // The run may have locked its files against their owner.
      const needed = stats.isDirectory() ? 0o500 : stats.isFile() ? 0o400 : 0;
      if ((stats.mode & needed) !== needed) chmodSync(join(copy, path), (stats.mode & 0o777) | needed);
      return true;
    },
    visit: (path) => {
      const entry = readEntry(join(copy, path));
      if (entry && entry.type !== 'special') entries.set(path, entry);
    },
  });
  return entries;
}

/** False if the file is not the one expected. */
function save(path: string, expected: Entry | null, from: string, into: string): boolean {
  if (expected === null || expected.type === 'folder') return true;
  mkdirSync(dirname(join(into, path)), { recursive: true });
  return isDeepStrictEqual(entryAt(join(from, path), join(into, path)), expected);
}
