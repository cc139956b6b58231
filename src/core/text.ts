/** Control characters, line separators and the invisible marks that reorder or hide text. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
/** Spares most text the pattern above, which is slow to compile and to run. */
const BEYOND_ASCII = /[^ -~]/;
const PLAIN_WORD = /^[\w@%+:,./-][\w@%+=:,./-]*$/;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\t': '\\t', '\r': '\\r' };

function escapeBytes(character: string): string {
  const bytes = [...Buffer.from(character)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`);
  return SHORT_ESCAPES[character] ?? bytes.join('');
}

/** Text from a user or an agent, made safe to show on one line of a terminal or a chat. */
export function printable(text: string): string {
  return BEYOND_ASCII.test(text) ? text.replace(UNPRINTABLE, escapeBytes) : text;
}

/** JSON on one line that is as safe to show: `JSON.stringify` alone leaves some of those characters as they are. */
export function printableJson(value: unknown): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(value);
  return BEYOND_ASCII.test(json)
    ? json.replace(UNPRINTABLE, (character) => character.split('').map(escapeUnit).join(''))
    : json;
}

/** One shell word that means exactly `text`, and is safe to show. */
export function shellQuote(text: string): string {
  if (PLAIN_WORD.test(text)) return text;
  if (printable(text) !== text) return `$'${printable(text.replace(/[\\']/g, '\\$&'))}'`;
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Leaves a stray `%` alone. At one, Node's decoders throw, or garble every letter beyond ASCII. */
export function decodePercents(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

export function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function decodeJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** The first items, and then one that counts the rest. */
export function firstFew<Item>(items: readonly Item[], count: number): readonly (Item | string)[] {
  return items.length > count ? [...items.slice(0, count), `and ${items.length - count} more`] : items;
}

/** As in `a, b, c and 4 more`. */
export function nameFew(names: readonly string[], count: number): string {
  return names.slice(0, count).join(', ') + (names.length > count ? ` and ${names.length - count} more` : '');
}
