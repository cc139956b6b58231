import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { blobId, entryAt, foldersAbove } from './files.ts';
import type { Git } from './git.ts';

export interface Status {
  /** Every name in the index. */
  readonly tracked: ReadonlySet<string>;
  /** Tracked files that differ from HEAD, on disk or in the index. */
  readonly changed: readonly string[];
  /** Those of them that `git status` is told to overlook. */
  readonly hidden: readonly string[];
  readonly untracked: readonly string[];
  readonly hasStaged: boolean;
  readonly hasConflicts: boolean;
}

/** What Hermes and its installer leave in the checkout. */
const INSTALLER_FILE =
  /^(\.install_method|\.update-incomplete|\.hermes-bootstrap-complete|install-stamp\.json|\.hermes\/.*|\.?venv(\/.*)?)$/s;
const BYTECODE = /(^|\/)__pycache__\/[^/]*$/;
/** npm rewrites these whenever it runs. */
const CHURN = /(^|\/)package-lock\.json$/;
const STATUS = ['status', '--porcelain', '-z', '--branch', '--no-ahead-behind', '--no-renames'];

export async function statusOf(git: Git): Promise<Status> {
  const [[, ...lines], index] = await Promise.all([
    git.list([...STATUS, '--untracked-files=all', '--ignore-submodules=all']),
    git.list(['ls-files', '--stage', '-v', '-z']),
  ]);
  const names = (code: RegExp): string[] => lines.filter((line) => code.test(line)).map((line) => line.slice(3));
  const hidden = hiddenEdits(git.path, index);
  return {
    tracked: new Set(index.map((entry) => entry.slice(entry.indexOf('\t') + 1))),
    changed: [...new Set([...names(/^[^?]/), ...hidden])],
    hidden,
    untracked: names(/^\?/).filter((name) => !isGenerated(git.path, name)),
    hasStaged: names(/^[^ ?]/).length > 0,
    hasConflicts: names(/^(U.|.U|AA|DD)/).length > 0,
  };
}

export function isChurn(name: string): boolean {
  return CHURN.test(name);
}

export function editsIn({ changed, untracked }: Status): string[] {
  return [...new Set([...changed.filter((name) => !isChurn(name)), ...untracked])].sort();
}

/** What git does not track, ignored or not, and would have to remove to write these files. */
export async function obstaclesTo(names: readonly string[], git: Git, { tracked }: Status): Promise<string[]> {
  const arriving = names.filter((name) => !tracked.has(name));
  const isFolder = (name: string): boolean | undefined => entryAt(git.path, name)?.isDirectory();
  const files = [...new Set([...arriving.flatMap(foldersAbove), ...arriving])].filter(
    (name) => !tracked.has(name) && isFolder(name) === false,
  );
  const folders = arriving.filter(isFolder).map((name) => `:(literal)${name}`);
  const inFolders = folders.length > 0 ? await git.list(['ls-files', '--others', '-z', '--', ...folders]) : [];
  return [...files, ...inFolders.filter((name) => !BYTECODE.test(name)).map((name) => name.replace(/\/$/, ''))];
}

/** `git status` is silent about files marked assume-unchanged or skip-worktree. */
function hiddenEdits(root: string, index: readonly string[]): string[] {
  return index.flatMap((entry) => {
    const [, id, name] = /^[a-zS] \d+ (\w+) \d\t(.+)$/s.exec(entry) ?? [];
    return name && (blobId(root, name, id) ?? id) !== id ? [name] : [];
  });
}

function isGenerated(root: string, name: string): boolean {
  const [top = ''] = name.split('/');
  return INSTALLER_FILE.test(name) || BYTECODE.test(name) || existsSync(join(root, top, 'pyvenv.cfg'));
}
