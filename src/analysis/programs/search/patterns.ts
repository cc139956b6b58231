// The name patterns that search programs take. Where one is not worked out here, the answer is "maybe".
import { Minimatch } from 'minimatch';
import { matchesWildcard, parseWildcard } from '../../../core/match/wildcard.ts';
import type { Arg } from '../../arg.ts';

/** Undefined is "maybe". */
export type Maybe = boolean | undefined;
export type TextTest = (text: string) => Maybe;

export const UNSURE: TextTest = () => undefined;

/** With more repetitions than this, a pattern could take too long to fail. */
const MAX_REPEATS = 3;
const MAX_LENGTH = 1000;
const BEYOND_ASCII = /[^ -~]/;
const GLOB_OPTIONS = { dot: true, nobrace: true, noext: true, nonegate: true, nocomment: true } as const;

export function not(answer: Maybe): Maybe {
  return answer === undefined ? undefined : !answer;
}

export function anyOf(answers: readonly Maybe[]): Maybe {
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

/** A glob as `fnmatch` reads it, in which `*` matches slashes and leading dots too. */
export function globTest(pattern: Arg, ignoresCase = false): TextTest {
  if (!pattern.known || pattern.text.length > MAX_LENGTH) return UNSURE;
  if (!/[?[\\]/.test(pattern.text) && !ignoresCase) {
    const wildcard = parseWildcard(pattern.text);
    return (text) => matchesWildcard(wildcard, text);
  }
  if (pattern.text.split(/\*+/).length > MAX_REPEATS + 1 || /\[.*\//.test(pattern.text)) return UNSURE;
  // To minimatch, it must look like one ordinary name.
  const asName = (text: string): string => `_${text.replaceAll('/', '\0')}`;
  const matcher = new Minimatch(asName(pattern.text), { ...GLOB_OPTIONS, nocase: ignoresCase });
  // What counts as one letter depends on the locale.
  return (text) => (BEYOND_ASCII.test(text) ? undefined : matcher.match(asName(text)));
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}]/g, '\\$&');
}

/** `basic` is grep's own syntax, and `emacs` is find's. */
export type Syntax = 'fixed' | 'basic' | 'emacs' | 'extended';

/** The operators that each syntax writes with a backslash. */
const ESCAPED_OPERATORS = { basic: '()|+?', emacs: '()|', extended: '' } as const;
/** The part that all dialects agree on: no counts, no classes by name, no repeated group, no anchor in the middle. */
const COMMON_GROUND =
  /^(?:(?:\\[^\w<>`']|\[\^?[\w. /-]+\]|[^\\[\]{}()|*+?^$])[*+?]?|[(|]\^?|\$?\)\??|\$(?=\||$)|^\^)*$/;

export function regexTest(pattern: Arg, syntax: Syntax, ignoresCase = false, isWhole = false): TextTest {
  if (!pattern.known || pattern.text.length > MAX_LENGTH || BEYOND_ASCII.test(pattern.text)) return UNSURE;
  const source = toJavaScript(pattern.text, syntax);
  const operators = source.replace(/\\./g, '');
  const repeats = (operators.match(/[*+?]|\([^(]*\|/g) ?? []).length;
  if (repeats > MAX_REPEATS || /\\[{}]/.test(pattern.text) || !COMMON_GROUND.test(source)) return UNSURE;
  try {
    const regex = new RegExp(isWhole ? `^(?:${source})$` : source, ignoresCase ? 'i' : '');
    return (text) => (BEYOND_ASCII.test(text) || text.length > MAX_LENGTH / 4 ? undefined : regex.test(text));
  } catch {
    return UNSURE;
  }
}

function toJavaScript(pattern: string, syntax: Syntax): string {
  if (syntax === 'fixed') return pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return pattern.replace(/\\?./g, (token) => {
    const character = token.slice(-1);
    if (!ESCAPED_OPERATORS[syntax].includes(character)) return token;
    return token === character ? `\\${character}` : character;
  });
}
