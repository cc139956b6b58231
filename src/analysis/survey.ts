import { userInfo } from 'node:os';
import type { Access, Action, CommandAccess, FileAction, Tree } from '../core/access.ts';
import { GuardError } from '../core/errors.ts';
import { FileView } from '../core/file-view.ts';
import { isStream, type ResolvedPath, resolvePath } from '../core/paths.ts';
import { MalformedCall } from './malformed.ts';

export interface Touch {
  /** The folder that a relative path starts from, if it is known. */
  readonly cwd: string | undefined;
  readonly follow?: boolean | undefined;
  readonly tree?: Tree | undefined;
  readonly via?: CommandAccess | undefined;
  readonly denialsOnly?: boolean | undefined;
}

const MAX_ACCESSES = 20_000;
/** The kernel refuses longer paths. */
const MAX_PATH_LENGTH = 4096;

/** Collects the accesses of one call. */
export class Survey {
  readonly view: FileView;
  /** What `~` means to the call. */
  readonly home: string;
  readonly hermesHome: string;
  readonly accesses: Access[] = [];
  readonly #seen = new Set<string>();

  constructor(home: string, hermesHome: string, remote: boolean) {
    this.view = new FileView(remote);
    this.home = home;
    this.hermesHome = hermesHome;
  }

  add(access: Access): void {
    if (this.accesses.push(access) > MAX_ACCESSES) {
      throw new MalformedCall(`it makes more than ${MAX_ACCESSES} accesses; split it up`);
    }
  }

  unknown(action: Action, text: string, why: string, via?: CommandAccess, denialsOnly?: boolean): void {
    if (!denialsOnly) this.add({ type: 'unknown', action, text, why, via });
  }

  network(host: string, denialsOnly?: boolean): void {
    if (this.#isNew(`network ${denialsOnly} ${host}`))
      this.add({ type: 'network', action: 'network', host, denialsOnly });
  }

  /** `path` is taken as it is: a `~` in it is a name. */
  file(action: FileAction, path: string, touch: Touch): void {
    const { cwd, follow, tree, via, denialsOnly } = touch;
    if (denialsOnly && (path.length > MAX_PATH_LENGTH || !isPlainText(path))) return;
    if (!isPlainText(path)) throw new MalformedCall('a path holds a NUL or half a Unicode character');
    if (path.length > 16 * MAX_PATH_LENGTH) throw new MalformedCall('a path is far longer than any file system allows');
    const absolute = absoluteFrom(path, cwd);
    if (absolute === undefined) {
      this.unknown(action, path, 'the folder that this path starts from is not known', via, denialsOnly);
      return;
    }
    if (!tree && !this.#isNew(`${action} ${follow} ${denialsOnly} ${absolute}`)) return;
    const resolved = this.#resolve(absolute, cwd, follow);
    if (typeof resolved === 'string') this.unknown(action, path, resolved, via, denialsOnly);
    else if (!isStream(resolved)) this.add({ type: 'file', action, path: resolved, tree, via, denialsOnly });
  }

  /** Where a path leads, if that can be known. It is no access. */
  locate(path: string, cwd: string | undefined, follow?: boolean): ResolvedPath | undefined {
    const absolute = isPlainText(path) ? absoluteFrom(path, cwd) : undefined;
    const resolved = absolute === undefined ? undefined : this.#resolve(absolute, cwd, follow);
    return typeof resolved === 'string' ? undefined : resolved;
  }

  /** The path resolved, or why it cannot be. */
  #resolve(absolute: string, cwd?: string, follow?: boolean): ResolvedPath | string {
    try {
      return resolvePath(absolute, this.view, { follow, cwd });
    } catch (error) {
      if (error instanceof GuardError) return error.message;
      throw error;
    }
  }

  /** The folder that `~name` stands for. Only the user's own is known. */
  homeOf(name: string): string | undefined {
    if (name === '') return this.home;
    const user = this.view.remote ? undefined : userInfo();
    return user?.username === name ? user.homedir : undefined;
  }

  #isNew(key: string): boolean {
    return this.#seen.size < this.#seen.add(key).size;
  }
}

export function absoluteFrom(path: string, cwd: string | undefined): string | undefined {
  if (path.startsWith('/')) return path;
  return cwd === undefined ? undefined : `${cwd}/${path}`;
}

/** Python turns lone surrogates into raw bytes, which could spell a name that no pattern would recognise. */
export function isPlainText(text: string): boolean {
  return !/[\0\p{Cs}]/u.test(text);
}
