// What an expression may come to, as far as strings and paths go.
import { posix } from 'node:path';

export interface Value {
  /** The texts that it may be, with `_` for each part that is not known, and `~` for the home folder. */
  readonly texts: readonly string[];
  /** Set for a list. Its `texts` are those of all its items, as a loop would see them. */
  readonly items?: readonly Value[] | undefined;
  /** It was made by a path function, so it is a path whatever it looks like. */
  readonly isPath?: boolean | undefined;
  /** The name that it was reached by, which tells `os.remove` from `list.remove`. */
  readonly name?: string | undefined;
}

export const BLANK = '_';
export const UNKNOWN: Value = { texts: [BLANK] };
export const HOME: Value = { texts: ['~'], isPath: true };
export const WORKING_FOLDER: Value = { texts: ['.'], isPath: true };

/** These keep a chain of joins from growing without bound. */
const MAX_ALTERNATIVES = 32;
const MAX_LENGTH = 16_384;

export function textValue(text: string): Value {
  return { texts: [text] };
}

export function listOf(items: readonly Value[]): Value {
  return { texts: either(items).texts, items: items.slice(0, 256).map(({ texts }) => ({ texts })) };
}

export function either(values: readonly Value[]): Value {
  const texts = [...new Set(values.flatMap((value) => value.texts))].slice(0, MAX_ALTERNATIVES);
  return texts.length === 0 ? UNKNOWN : { texts, isPath: values.some((value) => value.isPath) };
}

export function mapTexts(value: Value, change: (text: string) => string): Value {
  return { texts: value.texts.map((text) => change(text).slice(0, MAX_LENGTH)), isPath: value.isPath };
}

function combine(left: Value, right: Value, join: (left: string, right: string) => string): Value {
  const texts: string[] = [];
  for (const first of left.texts) {
    for (const second of right.texts.slice(0, MAX_ALTERNATIVES - texts.length))
      texts.push(first.length > MAX_LENGTH ? first : join(first, second));
  }
  return { texts, isPath: left.isPath };
}

export function joinTexts(values: readonly Value[], separator = ''): Value {
  const [first = UNKNOWN, ...rest] = values;
  return rest.reduce((left, right) => combine(left, right, (a, b) => a + separator + b), first);
}

/** A part that starts from the root starts the path again, except in Node's `path.join`. */
export function joinPaths(values: readonly Value[], restarts = true): Value {
  const [first = textValue('.'), ...rest] = values;
  const join = (left: string, right: string): string => (restarts && /^[/~]/.test(right) ? right : `${left}/${right}`);
  return { texts: rest.reduce((left, right) => combine(left, right, join), first).texts, isPath: true };
}

export function parentOf(value: Value): Value {
  const parent = (text: string): string =>
    text === BLANK ? text : /^[~.]$/.test(text) ? `${text}/..` : posix.dirname(text);
  return { ...mapTexts(value, parent), isPath: true };
}

/** Puts values into the places of a format string, in order. */
export function fill(format: Value, place: RegExp, values: readonly Value[]): Value {
  const put = (text: string, value: string): string => text.replace(place, () => value);
  return values.slice(0, 16).reduce((filled, value) => combine(filled, value, put), format);
}

export function wordsOf(value: Value): Value {
  return listOf((value.texts[0]?.match(/\S+/g) ?? []).map(textValue));
}

export function add(left: Value, right: Value): Value {
  return left.items ? listOf([...left.items, ...(right.items ?? [right])]) : joinTexts([left, right]);
}

export function sizeOf({ texts, items = [] }: Value): number {
  const own = texts.reduce((sum, text) => sum + text.length + 4, 0);
  return items.reduce((sum, item) => sum + sizeOf(item), own);
}
