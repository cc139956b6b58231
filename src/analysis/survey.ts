import { type UserInfo, userInfo } from 'node:os';
import { relative } from 'node:path';
import type { Access, Action, CommandAccess, FileAction, Narrower, Tree } from '../core/access.ts';
import { GuardError } from '../core/errors.ts';
import { FileView } from '../core/file-view.ts';
import { canonicalise, isStream, isWithin, type ResolvedPath, resolvePath } from '../core/paths.ts';
import type { ProgramTable } from '../core/program-format.ts';
import { MalformedCall } from './malformed.ts';
import { PlannedView } from './planned-view.ts';
import type { Stream } from './stream.ts';

export interface Touch {
  /** The folder that a relative path starts from, if it is known. */
  readonly cwd: string | undefined;
  readonly follow?: boolean | undefined;
  readonly tree?: Tree | undefined;
  readonly via?: CommandAccess | undefined;
  readonly narrow?: Narrower | undefined;
  readonly denialsOnly?: boolean | undefined;
  /** The write only adds this to the file's end. */
  readonly appends?: Stream | undefined;
}

export interface Setting {
  /** What `~` means to the call. */
  readonly home: string;
  readonly hermesHome: string;
  readonly remote: boolean;
  readonly hasUgrep?: boolean | undefined;
  /** The programs that the policy teaches. */
  readonly programs: ProgramTable;
  /** A file that several commands touch alike gets an access from each, and not only from the first. */
  readonly keepsRepeats?: boolean | undefined;
}

interface FileRequest {
  readonly action: FileAction;
  readonly absolute: string;
  readonly touch: Touch;
  readonly real: string;
}

const MAX_ACCESSES = 50_000;
/** The kernel refuses longer paths. */
const MAX_PATH_LENGTH = 4096;
/** Libraries shorten a path before the kernel sees it, so one somewhat longer is still judged. */
const REFUSED_PATH_LENGTH = 4 * MAX_PATH_LENGTH;

/** Collects the accesses of one call. */
export class Survey {
  readonly setting: Setting;
  readonly disk: FileView;
  readonly planned: PlannedView;
  readonly #accesses: Access[] = [];
  readonly #requests: FileRequest[] = [];
  readonly #seen = new Set<string>();

  constructor(setting: Setting) {
    this.setting = setting;
    this.disk = new FileView(setting.remote);
    this.planned = new PlannedView(this.disk);
  }

  add(access: Access): void {
    if (this.#accesses.push(access) > MAX_ACCESSES) {
      throw new MalformedCall(`it makes more than ${MAX_ACCESSES} accesses; split it up`);
    }
  }

  unknown(action: Action, text: string, why: string, via?: CommandAccess, denialsOnly?: boolean): void {
    if (!denialsOnly) this.add({ type: 'unknown', action, text, why, via });
  }

  /** Some code was not searched to its end, so the command of the call that led to it is not understood. */
  unsearched(why: string): void {
    const cause = this.#accesses.findLast(
      (each): each is CommandAccess => each.type === 'command' && !each.denialsOnly,
    );
    const [command, note] = [{ words: cause?.command.words ?? [':'] }, `Guard cannot search all of the code: ${why}`];
    if (cause?.note !== note)
      this.add({ type: 'command', action: 'execute', kind: 'unknown', command, path: cause?.path, note });
  }

  network(host: string, denialsOnly?: boolean): void {
    if (this.#isNew(`network ${denialsOnly} ${host}`))
      this.add({ type: 'network', action: 'network', host, denialsOnly });
    // A guess at the same host would add nothing.
    this.#isNew(`network true ${host}`);
  }

  /** `path` is taken as it is: a `~` in it is a name. */
  file(action: FileAction, path: string, touch: Touch): void {
    const { cwd, follow, tree, via, denialsOnly } = touch;
    if (denialsOnly && (path.length > MAX_PATH_LENGTH || !isPlainText(path))) return;
    if (!isPlainText(path)) throw new MalformedCall('a path holds a NUL or half a Unicode character');
    const absolute = absoluteFrom(path, cwd);
    if ((absolute ?? path).length > REFUSED_PATH_LENGTH)
      throw new MalformedCall(`a path may have ${REFUSED_PATH_LENGTH} characters at most`);
    if (absolute === undefined) {
      this.unknown(action, path, 'the folder that this path starts from is not known', via, denialsOnly);
      this.file(action, `/_/${path}`, { cwd, follow, denialsOnly: true });
    } else if (
      tree ||
      touch.appends ||
      this.setting.keepsRepeats ||
      this.#isNew(`${action} ${follow} ${denialsOnly} ${absolute}`)
    ) {
      const real = this.#record(action, absolute, touch, this.disk);
      if (real !== undefined) this.#requests.push({ action, absolute, touch, real });
    }
  }

  /** Notes that the accesses from here on may show what this file holds. */
  quotes(real: string): void {
    const path = this.#isNew(`quotes ${real}`) ? this.locate(real, undefined) : undefined;
    if (path?.type === 'file') this.add({ type: 'file', action: 'read', path, isQuoted: true, denialsOnly: true });
  }

  /** Where a path will lead, if that can be known. It is no access. */
  locate(path: string, cwd: string | undefined, follow?: boolean): ResolvedPath | undefined {
    const absolute = isPlainText(path) ? absoluteFrom(path, cwd) : undefined;
    if (absolute === undefined || absolute.length > REFUSED_PATH_LENGTH) return undefined;
    const resolved = tryResolve(absolute, this.planned, { cwd, follow });
    return typeof resolved === 'string' ? undefined : resolved;
  }

  /** The folder that `~name` stands for. Only the user's own is known. */
  homeOf(name: string): string | undefined {
    if (name === '') return this.setting.home;
    const user = this.setting.remote ? undefined : currentUser();
    return user?.username === name ? user.homedir : undefined;
  }

  /** Whether an earlier command of the line writes to this real path or to a folder above it. */
  isDisturbed(real: string): boolean {
    return this.#requests.some(
      (request) => request.action !== 'read' && !request.touch.denialsOnly && isWithin(real, request.real),
    );
  }

  /** The line's writes, up to that moment, to this very file: by name, or as part of a tree. */
  writesTo(file: string, before: number): Touch[] {
    const writes = this.#requests.filter(({ action, real, touch: { tree, denialsOnly } }, index) => {
      if (index >= before || action === 'read' || denialsOnly || !isWithin(file, real)) return false;
      return file === real || (tree?.reaches(relative(real, file), false) ?? false);
    });
    return writes.map(({ touch }) => touch);
  }

  /** How far the line has got, for a question that is asked later about what came before. */
  get moment(): number {
    return this.#requests.length;
  }

  get hasCommand(): boolean {
    return this.#accesses.some(({ type, denialsOnly }) => type === 'command' && !denialsOnly);
  }

  /** The real paths written so far, streams included. */
  get written(): string[] {
    return this.#requests.filter(({ action }) => action === 'write').map(({ real }) => real);
  }

  /** All the accesses. Each path is also followed through the links and copies that the line itself makes. */
  finish(): Access[] {
    const isUnlinking = ({ action, touch }: FileRequest): boolean => action === 'write' && touch.follow === false;
    const removesLinks = this.#requests.some(
      (request) => isUnlinking(request) && this.disk.entry(request.real).type !== 'file',
    );
    for (const request of this.#requests) {
      const { action, absolute, touch, real } = request;
      if (this.planned.detours.length > 0) this.#followDetours(request);
      // With a link gone and a folder in its place, `..` leads elsewhere.
      if (removesLinks && absolute.includes('/../'))
        this.#record(action, canonicalise(absolute), touch, this.planned, real);
    }
    return this.#accesses;
  }

  #followDetours({ action, absolute, touch, real }: FileRequest): void {
    const top = this.#record(action, absolute, touch, this.planned, real) ?? real;
    this.#followMovedFolder(action, absolute, touch);
    const { tree } = touch;
    if (tree === undefined) return;
    for (const { at, type } of this.planned.detours) {
      const isReached = isWithin(at, top) && at !== top && tree.reaches(at.slice(top.length + 1), true);
      if (isReached && (type === 'copy' || tree.followsLinks)) this.#record(action, at, touch, this.planned);
    }
  }

  /** A shell stays in a folder that is moved, and `..` then leads elsewhere. */
  #followMovedFolder(action: FileAction, absolute: string, touch: Touch): void {
    const { cwd } = touch;
    const here = absolute.startsWith(`${cwd}/`) && absolute.includes('/..') ? this.locate('.', cwd)?.real : undefined;
    for (const detour of this.planned.detours) {
      if (here === undefined || detour.type !== 'copy' || !isWithin(here, detour.of)) continue;
      const moved = detour.at + here.slice(detour.of.length) + absolute.slice(cwd?.length);
      this.#record(action, moved, { ...touch, denialsOnly: true }, this.planned);
    }
  }

  /** Adds the access unless it leads to `judged` again, and returns where it leads. */
  #record(action: FileAction, absolute: string, touch: Touch, view: FileView, judged?: string): string | undefined {
    const { via, narrow, denialsOnly } = touch;
    const path = tryResolve(absolute, view, touch);
    if (typeof path === 'string') {
      this.unknown(action, absolute, path, via, denialsOnly);
      return undefined;
    }
    const original =
      view === this.planned && touch.tree && !touch.tree.from ? this.planned.original(path.real) : undefined;
    const tree = touch.tree && original ? { ...touch.tree, from: canonicalise(original) } : touch.tree;
    if (!isStream(path) && (path.real !== judged || original))
      this.add({ type: 'file', action, path, tree, via, narrow, denialsOnly });
    return path.real;
  }

  #isNew(key: string): boolean {
    return this.#seen.size < this.#seen.add(key).size;
  }
}

/** In a container, the user may have no entry in the password file. */
function currentUser(): UserInfo<string> | undefined {
  try {
    return userInfo();
  } catch {
    return undefined;
  }
}

/** The path resolved, or why it cannot be. */
function tryResolve(absolute: string, view: FileView, touch: Touch): ResolvedPath | string {
  try {
    return resolvePath(absolute, view, touch);
  } catch (error) {
    if (error instanceof GuardError) return error.message;
    throw error;
  }
}

export function absoluteFrom(path: string, cwd: string | undefined): string | undefined {
  if (path.startsWith('/')) return path;
  return cwd === undefined ? undefined : `${cwd}/${path}`;
}

/** Python turns lone surrogates into raw bytes, which could spell a name that no pattern would recognise. */
export function isPlainText(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}
