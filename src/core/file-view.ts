import { type Dirent, lstatSync, readdirSync, readlinkSync, realpathSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import { hasCode } from './errors.ts';

export type Entry =
  { readonly type: 'file' | 'folder' | 'missing' } | { readonly type: 'link'; readonly target: string };

const MISSING: Entry = { type: 'missing' };
/** What `/proc` answers about a process that has ended. */
const PROCESS_GONE = ['EINVAL', 'ESRCH'];
/** The agent runs as the same user, so what Guard cannot reach for these reasons, it cannot reach either. */
const UNREACHABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG', 'ELOOP', ...PROCESS_GONE];
/** No kernel answers for a longer one. */
const LONGEST_PATH = 4096;
const foldingByDevice = new Map<number, boolean>();

function unlessUnreachable<Answer>(ask: () => Answer): Answer | undefined {
  try {
    return ask();
  } catch (error) {
    if (hasCode(error, ...UNREACHABLE)) return undefined;
    throw error;
  }
}

export function statEntry(path: string): Stats | undefined {
  return unlessUnreachable(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function listFolder(path: string): Dirent[] {
  return unlessUnreachable(() => readdirSync(path, { withFileTypes: true })) ?? [];
}

/** The file system as one call sees it. Each name is looked up once. */
export class FileView {
  /** The call runs elsewhere: nothing here says anything about its paths. */
  readonly remote: boolean;
  readonly #stats = new Map<string, Stats | undefined>();
  readonly #isReal = new Map<string, boolean>();

  constructor(remote = false) {
    this.remote = remote;
  }

  stat(path: string): Stats | undefined {
    if (this.remote || path.length > LONGEST_PATH) return undefined;
    if (!this.#stats.has(path)) this.#stats.set(path, statEntry(path));
    return this.#stats.get(path);
  }

  /** Whether the path exists and goes through no link. One question to the system spares one for each name. */
  isReal(path: string): boolean {
    if (this.stat(path) === undefined) return false;
    const isReal = this.#isReal.get(path) ?? unlessUnreachable(() => realpathSync.native(path)) === path;
    this.#isReal.set(path, isReal);
    return isReal;
  }

  entry(path: string): Entry {
    const stats = this.stat(path);
    if (stats === undefined) return MISSING;
    const target = stats.isSymbolicLink() ? unlessUnreachable(() => readlinkSync(path)) : undefined;
    if (target !== undefined) return { type: 'link', target };
    return { type: stats.isDirectory() ? 'folder' : 'file' };
  }

  /** Whether the file system that holds this existing path ignores letter case. */
  foldsNames(path: string): boolean {
    const stats = this.stat(path || '/');
    if (stats === undefined) return false;
    const folds = foldingByDevice.get(stats.dev) ?? probeFolding(path || '/', stats);
    if (folds !== undefined) foldingByDevice.set(stats.dev, folds);
    return folds ?? process.platform === 'darwin';
  }
}

/** Asks for a listed name in the other case. Undefined when no folder up to the mount point lists one with letters. */
function probeFolding(path: string, stats: Stats): boolean | undefined {
  const names = new Set(stats.isDirectory() ? listFolder(path).map(({ name }) => name) : []);
  for (const name of names) {
    const swapped = name.replace(/[a-z]/i, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()));
    if (swapped !== name) return !names.has(swapped) && statEntry(`${path}/${swapped}`) !== undefined;
  }
  const parent = posix.dirname(path);
  const parentStats = parent === path ? undefined : statEntry(parent);
  return parentStats?.dev === stats.dev ? probeFolding(parent, parentStats) : undefined;
}
