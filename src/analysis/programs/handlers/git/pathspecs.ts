import { relative, resolve } from 'node:path';
import { matchesWildcard, parseWildcard } from '../../../../core/match/wildcard.ts';
import { isWithin } from '../../../../core/paths.ts';
import type { Repository } from './repository.ts';

/** A pathspec, as gitglossary(7) defines it. Where it is not followed exactly, it takes in more and leaves out less. */
export interface Pathspec {
  /** The absolute path that it spells, wildcards and all. */
  readonly path: string;
  /** The file or folder at or below which all its matches lie. */
  readonly top: string;
  readonly excludes: boolean;
  /** Whether it takes in, or leaves out, the file at this absolute path. */
  readonly matches: (path: string) => boolean;
}

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/;
const SPECIAL = /[*?[\\]/;

export function parsePathspec(text: string, { root, base }: Repository): Pathspec {
  const [magic = '', long = '', short = ''] = MAGIC.exec(text) ?? [];
  const words = long.split(',');
  const from = short.includes('/') || words.includes('top') ? root : base;
  const path = resolve(from, text.slice(magic.length));
  const excludes = /[!^]/.test(short) || words.includes('exclude');
  const folds = words.includes('icase');
  const start = isWithin(path, from) ? from : root;
  const pattern = relative(start, path);
  const isLiteral = words.includes('literal') || !SPECIAL.test(pattern);
  const isInexact = words.some((word) => /^(?:glob|attr)/.test(word)) || (!isLiteral && /[?[\\]/.test(pattern));
  if (excludes && isInexact) return { path, top: path, excludes, matches: () => false };
  if (isLiteral && !folds) return { path, top: path, excludes, matches: (each) => isWithin(each, path) };

  const fold = (name: string): string => (folds ? name.toLowerCase() : name);
  // Some commands take all of a folder whose name matches.
  const patterns = excludes ? [pattern] : [withStarsOnly(pattern), `${withStarsOnly(pattern)}/*`];
  const wildcards = patterns.map((each) => parseWildcard(fold(each)));
  const fixed = folds ? '' : pattern.slice(0, pattern.lastIndexOf('/', pattern.search(SPECIAL)) + 1);
  return {
    path,
    top: resolve(start, fixed),
    excludes,
    matches: (each) =>
      isWithin(fold(each), fold(path)) ||
      (isWithin(each, start) && wildcards.some((wildcard) => matchesWildcard(wildcard, fold(relative(start, each))))),
  };
}

/** A pattern that matches at least as much. */
function withStarsOnly(pattern: string): string {
  const [open, close] = [pattern.indexOf('['), pattern.lastIndexOf(']')];
  const plain = open >= 0 && close > open ? `${pattern.slice(0, open)}*${pattern.slice(close + 1)}` : pattern;
  return plain.replace(/\*\*\/?|[?\\]/g, '*');
}
