import { posix } from 'node:path';
import { GuardError } from './errors.ts';
import type { Entry, FileView } from './file-view.ts';

declare const canonical: unique symbol;
/** Absolute, with no `.`, `..`, doubled or trailing slash. */
export type CanonicalPath = string & { readonly [canonical]: true };

export interface ResolvedPath {
  /** Where the kernel would end up. */
  readonly real: CanonicalPath;
  /** As written, with `..` folded away. */
  readonly spelt: CanonicalPath;
  readonly type: Entry['type'];
  /** Its file system ignores letter case and Unicode form. */
  readonly folds: boolean;
}

export interface ResolveOptions {
  /** False for a program that touches a link and not its target. */
  readonly follow?: boolean | undefined;
  /** The caller's working folder, which `/proc/self/cwd` stands for. */
  readonly cwd?: string | undefined;
}

/** Far above the kernel's 40, because Python resolves longer chains by itself. */
const MAX_LINKS = 256;
/** Links let the kernel reach deeper than the longest path that it will answer questions about. */
const MAX_PATH_BYTES = process.platform === 'darwin' ? 1024 : 4096;
const NOT_CANONICAL = /\/\.{0,2}(?:\/|$)/;
const STREAM = /^\/dev\/(?:null|stdin|stdout|stderr|tty|zero|u?random|fd\/\d+)$|^\/proc\/self\/fd\/\d+$/;

export function canonicalise(absolute: string): CanonicalPath {
  if (!absolute.startsWith('/')) throw new GuardError(`${absolute} is not an absolute path`);
  return (NOT_CANONICAL.test(absolute) ? posix.resolve(absolute) : absolute) as CanonicalPath;
}

export function childPath(folder: CanonicalPath, relative: string): CanonicalPath {
  return canonicalise(folder === '/' ? `/${relative}` : `${folder}/${relative}`);
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '/' || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/'));
}

/** The nearest first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let each = path; posix.dirname(each) !== each; each = posix.dirname(each)) folders.push(posix.dirname(each));
  return folders;
}

export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Opening one of these touches no file. */
export function isStream(path: ResolvedPath): boolean {
  return STREAM.test(path.real);
}

/** Resolves links and `..` one name at a time, as the kernel does, and carries on past what does not exist yet. */
export function resolvePath(absolute: string, view: FileView, options: ResolveOptions = {}): ResolvedPath {
  let current = realStart(absolute, view, options.cwd);
  let lastExisting = current;
  const pending = absolute.slice(current.length).split('/').reverse();
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      current = current.slice(0, Math.max(0, current.lastIndexOf('/')));
      continue;
    }
    const next = `${current}/${name}`;
    const entry = callersOwn(next, pending.length > 0, options.cwd) ?? view.entry(next);
    if (entry.type === 'link' && (pending.length > 0 || options.follow !== false)) {
      if (++links > MAX_LINKS) throw new GuardError(`${absolute} goes through a loop of symbolic links`);
      if (entry.target.startsWith('/')) current = '';
      pending.push(...entry.target.split('/').reverse());
    } else {
      if (entry.type !== 'missing') lastExisting = next;
      else if (current === lastExisting && Buffer.byteLength(next) >= MAX_PATH_BYTES)
        throw new GuardError('its real path is too long to look up');
      current = next;
    }
  }
  const real = canonicalise(current || '/');
  const type = (callersOwn(real, false, options.cwd) ?? view.entry(real)).type;
  return { real, spelt: canonicalise(absolute), type, folds: view.foldsNames(lastExisting) };
}

/** Undefined for a link that leads nowhere knowable. */
export function resolveIfKnowable(absolute: string, view: FileView): ResolvedPath | undefined {
  try {
    return resolvePath(absolute, view);
  } catch (error) {
    if (error instanceof GuardError) return undefined;
    throw error;
  }
}

/** Most paths start from the working folder, which seldom goes through a link. */
function realStart(absolute: string, view: FileView, cwd: string | undefined): string {
  const startsThere = cwd !== undefined && cwd !== '/' && isWithin(absolute, cwd) && !isPerProcess(cwd);
  return startsThere && view.isReal(cwd) ? cwd : '';
}

function isPerProcess(path: string): boolean {
  return path.startsWith('/proc/') || path.startsWith('/dev/');
}

/** On disk, these links describe Guard's process and not the one that will open them. */
function callersOwn(path: string, hasMore: boolean, cwd: string | undefined): Entry | undefined {
  if (!isPerProcess(path)) return undefined;
  if (path === '/proc/thread-self') return { type: 'link', target: 'self' };
  if (path === '/proc/self') return { type: 'folder' };
  if (path === '/proc/self/cwd' && cwd !== undefined) return { type: 'link', target: cwd };
  const opensDescriptor = hasMore && /\/(?:fd\/\d+|stdin|stdout|stderr)$/.test(path);
  if (opensDescriptor || path === '/proc/self/cwd' || path === '/proc/self/task') {
    throw new GuardError(`${path} leads to a folder that only the running process knows`);
  }
  return STREAM.test(path) ? { type: 'file' } : undefined;
}
