import type { Narrower } from '../core/access.ts';

/** One word of a command, after expansion. */
export type Arg = Known | Unknown;

export interface Known {
  readonly known: true;
  readonly text: string;
  /** It may not be there at all: one of the names that `find | head` might print. */
  readonly optional?: boolean | undefined;
  /** One of a glob's matches, whose order depends on the locale. */
  readonly unordered?: boolean | undefined;
  /** The folder of which a bare `*` matched this and everything else. */
  readonly allOf?: string | undefined;
  /** What the process substitution that it names gives. */
  readonly feeds?: Stream | undefined;
  /** How the search that found this name can leave files out. */
  readonly narrow?: Narrower | undefined;
}

export interface Unknown {
  readonly known: false;
  /** With its unknown parts as they were written. */
  readonly text: string;
  /** The known text before the first unknown part. */
  readonly prefix: string;
  /** With a stand-in or a default for each unknown part. Enough to deny, never to allow. */
  readonly guess: string;
  readonly shape: Shape;
  /** It is unquoted, so it may become any number of words. */
  readonly splits: boolean;
  /** Its unknown parts are the digits of the present date and time. */
  readonly isStamped?: boolean | undefined;
  /** It is exactly some of these lines, as after `files=$(find …)`. */
  readonly lines?: readonly Arg[] | undefined;
}

/** What the unknown parts can be: digits, one plain word that is no option (a commit id, a user name), or anything. */
export type Shape = 'number' | 'word' | 'any';

/** What flows through a pipe. Worked out only when a command needs to know. */
export type Stream = () => Content;

export type Content =
  | { readonly type: 'text'; readonly value: Arg; readonly narrow?: Narrower | undefined }
  /** Any of the lines of this text, in any order: what is left after `sort` or `head`. */
  | { readonly type: 'some-lines'; readonly text: string; readonly narrow?: Narrower | undefined }
  /** A file's content. It is never read into a word, which would show it in messages and the log. */
  | { readonly type: 'file'; readonly path: string }
  /** Its `parts` are for searching code, and too uncertain for anything else. */
  | { readonly type: 'opaque'; readonly parts?: readonly Content[] }
  | { readonly type: 'download' | 'terminal' };

export function known(text: string): Known {
  return { known: true, text };
}

export function unknown(text: string, shape: Shape = 'any', guess: string = shape === 'number' ? '0' : '_'): Unknown {
  return { known: false, text, prefix: '', guess, shape, splits: false };
}

/** The text as far as it is known. */
export function leadOf(arg: Arg): string {
  return arg.known ? arg.text : arg.prefix;
}

export function guessOf(arg: Arg): string {
  return arg.known ? arg.text : arg.guess;
}

export function mayBeOption(arg: Arg): boolean {
  return !arg.known && arg.shape === 'any' && (arg.splits || arg.prefix === '' || arg.prefix.startsWith('-'));
}

/** The word without its first characters, which must lie within its known lead. */
export function dropLead(arg: Arg, length: number): Arg {
  if (arg.known) return known(arg.text.slice(length));
  return { ...arg, text: arg.text.slice(length), prefix: arg.prefix.slice(length), guess: arg.guess.slice(length) };
}

export function concat(parts: readonly Arg[], separator = ''): Arg {
  const text = parts.map((part) => part.text).join(separator);
  const first = parts.findIndex((part) => !part.known);
  if (first < 0) return known(text);
  const unknowns = parts.filter((part) => !part.known);
  return {
    known: false,
    text,
    prefix: parts
      .slice(0, first + 1)
      .map(leadOf)
      .join(separator),
    guess: parts.map(guessOf).join(separator),
    shape: widest(unknowns.map(({ shape }) => shape)),
    splits: unknowns.some(({ splits }) => splits),
    isStamped: unknowns.every(({ isStamped }) => isStamped),
  };
}

function widest(shapes: readonly Shape[]): Shape {
  return shapes.includes('any') ? 'any' : shapes.includes('word') ? 'word' : 'number';
}

export function isNumber(arg: Arg): boolean {
  return (arg.known || arg.shape === 'number') && /^\s*-?\d*\s*$/.test(guessOf(arg));
}
