import { Minimatch } from 'minimatch';
import type { Anchors } from '../anchors.ts';
import { foldName, isWithin } from '../paths.ts';
import { type PathShape, parsePathPattern } from './path-syntax.ts';

/**
 * How a pattern is read.
 * - `allowance`: by its real prefix.
 * - `denial`: by its real and its spelt prefix, with all that lies below a match.
 * - `itself`: a denial of just what it names, and nothing below.
 * - `exception` (to a denial): by both prefixes, but a link put in the place of the one file it names moves nothing.
 * - `literal`: an allowance whose prefix was resolved when it was stored.
 */
export type Reading = 'allowance' | 'denial' | 'itself' | 'exception' | 'literal';

const OPTIONS = { dot: true, nonegate: true, nocomment: true, noext: true, nobrace: true, platform: 'linux' } as const;

/** minimatch's short cut for `*.ext` overlooks backslashes, but not brackets. */
const bracketEscapes = (name: string): string => name.replace(/\\./gs, '[$&]');

export function compileGlobs(source: string, reading: Reading, anchors: Anchors): Glob[] {
  return parsePathPattern(source).flatMap((parsed) => {
    const shape = reading === 'denial' ? { ...parsed, subtree: true, foldersOnly: false } : parsed;
    const bases = new Set<string>();
    if (reading !== 'allowance') bases.add(anchors.spelt(shape.prefix));
    const namesOneFile = !shape.subtree && shape.rest.length === 0;
    if (reading !== 'literal') bases.add(anchors.real(shape.prefix, reading !== 'exception' || !namesOneFile));
    return [...bases].map((base) => new Glob(base, shape));
  });
}

/** One alternative of a path pattern, anchored at an absolute folder. */
export class Glob {
  readonly base: string;
  readonly shape: PathShape;
  /** Text that every match holds. Most paths fail this before minimatch is even compiled. */
  readonly #needle: string;
  #matcher: Minimatch | undefined;
  #folded: Glob | undefined;

  constructor(base: string, shape: PathShape) {
    this.base = base;
    this.shape = shape;
    const pieces = shape.rest.flatMap((name) => `/${name}`.split(/\\.|[*?]/s));
    this.#needle = pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), '');
  }

  /** A folded name that every match has among its own, if there is one. */
  get key(): string | undefined {
    const name = this.shape.rest.findLast((each) => !/[*?\\]/.test(each)) ?? this.base.split('/').at(-1);
    return name ? foldName(name) : undefined;
  }

  /** More fixed text is more specific, and one file more than a subtree. */
  get specificity(): number {
    return 2 * (this.base.length + this.shape.rest.join('').replace(/[*?]/g, '').length) + (this.shape.subtree ? 0 : 1);
  }

  matches(path: string, isFolder: boolean, folds: boolean): boolean {
    if (folds) return this.#fold().matches(foldName(path), isFolder, false);
    if (!isWithin(path, this.base)) return false;
    const { rest, subtree, foldersOnly } = this.shape;
    const endsInSlash = subtree && (isFolder || !foldersOnly);
    if (rest.length === 0) return path === this.base ? endsInSlash || !foldersOnly : subtree;
    if (path === this.base || !path.includes(this.#needle)) return false;

    this.#matcher ??= new Minimatch([...rest.map(bracketEscapes), ...(subtree ? ['**'] : [])].join('/'), OPTIONS);
    const relative = path.slice(this.base === '/' ? 1 : this.base.length + 1);
    // To minimatch, `a/**` matches `a/` but not `a`.
    return this.#matcher.match(endsInSlash ? `${relative}/` : relative);
  }

  /** False only when nothing below the folder can match. */
  mayMatchBelow(folder: string, folds: boolean): boolean {
    if (folds) return this.#fold().mayMatchBelow(foldName(folder), false);
    return isWithin(this.base, folder) || isWithin(folder, this.base);
  }

  #fold(): Glob {
    this.#folded ??= new Glob(foldName(this.base), { ...this.shape, rest: this.shape.rest.map(foldName) });
    return this.#folded;
  }
}

export const EVERYWHERE = new Glob('/', { prefix: '/', rest: [], subtree: true, foldersOnly: false });
