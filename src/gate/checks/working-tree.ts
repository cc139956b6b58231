import { join } from 'node:path';
import type { CommandAccess } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { digestOf } from '../../core/digest.ts';
import { statEntry } from '../../core/file-view.ts';
import { Git, rootOf } from '../preview/git.ts';
import { Meter, Unmeasurable } from '../preview/meter.ts';

/** Stands for any tree on another machine, until the agent writes a file. */
export const REMOTE_TREE = 'remote';

/** The top of the repository that a command works in. Where that is not known, any file may belong to it. */
export function repositoryOf({ cwd }: CommandAccess, { remote }: Call): string {
  return (cwd && !remote && rootOf(cwd.real)) || '/';
}

/**
 * Changes whenever a file that git does not ignore changes, whoever changes it. Staging and committing leave it alone.
 * Undefined outside a repository, and for one that git cannot list in time.
 */
export function stateOfTree(root: string, { remote }: Call, userHome: string): string | undefined {
  if (remote) return REMOTE_TREE;
  try {
    // No name is shown to anyone, so none is withheld or masked.
    const meter = new Meter(() => true, userHome, String);
    const listed = new Git(root, meter).ask('ls-files', '-z', '--cached', '--others', '--exclude-standard') ?? '';
    const stamps = [...new Set(listed.split('\0'))].sort().flatMap((name) => {
      meter.timeLeft();
      const stats = statEntry(join(root, name));
      return stats && !stats.isDirectory() ? [name, stats.size, stats.mtimeMs, stats.mode] : [];
    });
    return digestOf([root, ...stamps].join('\0'));
  } catch (error) {
    if (error instanceof Unmeasurable) return undefined;
    throw error;
  }
}
