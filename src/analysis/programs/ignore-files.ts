// What `.gitignore` and its kin hide. A file is read only when a walk asks about a path that it governs.
import { dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readStart } from '../source-text.ts';
import type { Survey, Touch } from '../survey.ts';

/** `kept` is by a `!` line. It is `unknown` when the rules cannot be read, or the command line itself changes them. */
export type Ignoring = 'ignored' | 'kept' | 'unmatched' | 'unknown';

const MAX_LINES = 10_000;
const MAX_LINE_LENGTH = 4096;
/** Matching backtracks at each of them. */
const MAX_GLOBSTARS = 3;

function isCostly(line: string): boolean {
  return !line.startsWith('#') && (line.length > MAX_LINE_LENGTH || line.split('**/').length > MAX_GLOBSTARS + 1);
}

/** Lines in the format of `.gitignore`, which speak of paths below one folder. */
export class IgnoreRules {
  readonly #folder: string;
  /** Undefined when the lines are past a limit. */
  readonly #rules: Ignore | undefined;
  readonly #ignorecase: boolean;
  readonly #byDepth: Ignore[] = [];

  constructor(folder: string, lines: readonly string[], ignorecase = false) {
    this.#folder = folder;
    const isTooCostly = lines.length > MAX_LINES || lines.some(isCostly);
    this.#rules = isTooCostly ? undefined : ignore({ ignorecase }).add(lines);
    this.#ignorecase = ignorecase;
  }

  /** What the lines say of this very path, whatever they say of the folders above it. */
  test(path: string, isFolder: boolean): Ignoring {
    if (this.#rules === undefined) return 'unknown';
    const inner = path.slice(this.#folder === '/' ? 1 : this.#folder.length + 1);
    const depth = inner.split('/').length - 1;
    const foldersAbove = (): string[] => Array.from({ length: depth }, (_, index) => `!/${'*/'.repeat(index + 1)}`);
    this.#byDepth[depth] ??= ignore({ ignorecase: this.#ignorecase, allowRelativePaths: true })
      .add(this.#rules)
      .add(foldersAbove());
    const { ignored, unignored } = this.#byDepth[depth].test(isFolder ? `${inner}/` : inner);
    return ignored ? 'ignored' : unignored ? 'kept' : 'unmatched';
  }
}

type Rules = Pick<IgnoreRules, 'test'>;

const UNKNOWN: Rules = { test: () => 'unknown' };
const BOM_BYTES = 3;
const GIT_IGNORE = '.gitignore';

/** Which lines of a file a program can be trusted to follow. Undefined when it may do anything with them. */
export type Dialect = (lines: string[], folder: string, hasBom: boolean) => string[] | undefined;

/** Git itself asks: its root counts even before `git init`, and what the line writes after `moment` comes too late. */
interface GitCommand {
  readonly root: string;
  readonly moment: number;
}

/** The ignore files of these names, the strongest first. `.gitignore` brings git's other lists, and needs a repository. */
export class IgnoreFiles {
  readonly #survey: Survey;
  readonly #names: readonly string[];
  readonly #dialect: Dialect;
  readonly #git: GitCommand | undefined;
  readonly #chains = new Map<string, readonly Rules[] | undefined>();

  constructor(survey: Survey, names: readonly string[], dialect: Dialect = (lines) => lines, git?: GitCommand) {
    this.#git = git;
    this.#dialect = dialect;
    this.#survey = survey;
    this.#names = names;
  }

  /** `path` is real. The folders above it are not asked about: a walk has entered them already. */
  test(path: string, isFolder: boolean): Ignoring {
    for (const name of this.#names) {
      for (const rules of this.#chain(name, dirname(path)) ?? []) {
        const answer = rules.test(path, isFolder);
        if (answer !== 'unmatched') return answer;
      }
    }
    return 'unmatched';
  }

  /** The rules in force in a folder, the nearest first. Undefined for git's outside a repository. */
  #chain(name: string, folder: string): readonly Rules[] | undefined {
    const key = `${name}\0${folder}`;
    if (this.#chains.has(key)) return this.#chains.get(key);
    const isRoot =
      name === GIT_IGNORE && (folder === this.#git?.root || this.#survey.disk.stat(join(folder, '.git')) !== undefined);
    const atTop = name === GIT_IGNORE ? undefined : [];
    const outer = isRoot ? this.#gitLists(folder) : folder === '/' ? atTop : this.#chain(name, dirname(folder));
    const chain = outer && [...this.#read(join(folder, name), folder), ...outer];
    this.#chains.set(key, chain);
    return chain;
  }

  #gitLists(root: string): Rules[] {
    const { home } = this.#survey.setting;
    const configured = [join(root, '.git/config'), join(home, '.gitconfig')]
      .map((file) => /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(this.#text(file) ?? '')?.[1])
      .find((path) => path !== undefined);
    const personal = configured?.trim().replace(/^~(?=\/)/, () => home) ?? join(home, '.config/git/ignore');
    return [join(root, '.git/info/exclude'), personal].flatMap((file) => this.#read(file, root));
  }

  #read(file: string, folder: string): Rules[] {
    const writes = this.#git ? this.#survey.writesTo(file, this.#git.moment) : [];
    if (this.#git ? writes.length === 0 : !this.#survey.isDisturbed(file)) return this.#readSaved(file, folder);
    // Text added to an unfinished last line would change that line.
    if (!this.#git || !writes.every(onlyIgnoresMore) || !this.#text(file)?.endsWith('\n')) return [UNKNOWN];
    const [saved = UNKNOWN] = this.#readSaved(file, folder);
    return [{ test: (path, isFolder) => (saved.test(path, isFolder) === 'ignored' ? 'ignored' : 'unknown') }];
  }

  #readSaved(file: string, folder: string): Rules[] {
    const text = this.#text(file);
    if (text === undefined) return [];
    // The file may be too long, or not be UTF-8.
    const unread =
      (this.#survey.disk.stat(this.#survey.locate(file, undefined)?.real ?? file)?.size ?? 0) - Buffer.byteLength(text);
    const lines =
      unread === 0 || unread === BOM_BYTES ? this.#dialect(text.split(/\r?\n/), folder, unread > 0) : undefined;
    return [lines ? new IgnoreRules(folder, lines) : UNKNOWN];
  }

  #text(file: string): string | undefined {
    const real = this.#survey.disk.stat(file) && this.#survey.locate(file, undefined)?.real;
    return real && readStart(real, this.#survey);
  }
}

/** Added lines cannot bring a file back into sight unless one is a negation. */
function onlyIgnoresMore({ appends }: Touch): boolean {
  const added = appends?.();
  return added?.type === 'text' && added.value.known && !added.value.text.includes('!');
}

/**
 * Whether git ignores a path below its real root `top`, by itself or with a folder above it. Undefined when that
 * cannot be told. Git still sees an ignored file that is tracked.
 */
export function gitIgnores(top: string, survey: Survey): (below: string, isFolder: boolean) => boolean | undefined {
  const files = new IgnoreFiles(survey, [GIT_IGNORE], undefined, { root: top, moment: survey.moment });
  const folders = new Map<string, boolean | undefined>([['/', false]]);
  const ignores = (path: string, isFolder: boolean): boolean | undefined => {
    if (isFolder && folders.has(path)) return folders.get(path);
    const isRoot = path === top;
    const above = isRoot ? false : ignores(dirname(path), true);
    const own = isRoot || above ? undefined : files.test(path, isFolder);
    const answer = own === 'ignored' ? true : own === 'unknown' ? undefined : above;
    if (isFolder) folders.set(path, answer);
    return answer;
  };
  return (below, isFolder) => ignores(join(top, below), isFolder);
}
