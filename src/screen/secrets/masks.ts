// A mask needs no escaping in JSON, and stays one word in a command line.
const MASK = /\[guard-masked:[\w.-]{1,64}\]/g;

/** A stretch of text that holds a secret. */
export interface Span {
  /** `known` is a value from a denied file. `shape` only looks like a credential. */
  readonly kind: 'known' | 'shape';
  /** The variable that holds the value, or the sort of token. */
  readonly name: string;
  /** The file that holds a known value. */
  readonly source?: string | undefined;
  readonly start: number;
  readonly end: number;
}

export function maskOf(name: string): string {
  return `[guard-masked:${name.replace(/[^\w.-]+/g, '_').slice(-64) || 'secret'}]`;
}

export function masksIn(text: string): string[] {
  return text.match(MASK) ?? [];
}

export function holdsMask(text: string): boolean {
  return text.search(MASK) !== -1;
}
