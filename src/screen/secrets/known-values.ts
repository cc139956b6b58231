// Finds any number of values in one pass. It looks at every third position of the text only: each spelling is indexed
// by three neighbouring pieces of itself, so one of them is bound to fall on such a position.
import { GuardError } from '../../core/errors.ts';
import { endsWord, startsWord } from './boundaries.ts';
import type { Span } from './masks.ts';
import { encodedForms, writtenForms } from './spellings.ts';

export interface KnownValue {
  readonly name: string;
  readonly value: string;
  /** The file that holds it. */
  readonly source?: string | undefined;
  /** For a value that may also be part of some harmless longer word. */
  readonly wholeWord?: boolean | undefined;
}

/** A spelling, and the offset in it of the piece by which it is indexed. */
interface Seed {
  readonly known: KnownValue;
  readonly spelling: string;
  readonly offset: number;
  readonly wholeWord: boolean;
}

const PIECE_LENGTH = 4;
const STRIDE = 3;
export const SHORTEST_SECRET = PIECE_LENGTH + STRIDE - 1;
const HASH_BITS = 18;
/** A spelling of this length is found even when it is wrapped over lines, as `base64` and terminals do. */
const SHORTEST_WRAPPED = 12;
/** Of long spellings, per character of the text. Only a value that repeats itself can match at so many places. */
const MAX_COMPARISONS = 200;
const LONG_SPELLING = 256;
const BREAK_AFTER = /(?:\r|\\{1,2}r)?(?:\n|\\{1,2}n)/y;
const BREAK_BEFORE = /(?<=((?:\r|\\{1,2}r)?(?:\n|\\{1,2}n)))/y;

export class ValueIndex {
  /** Rules most pieces out, several times faster than `seeds` can. */
  readonly #isSeeded = new Uint8Array(2 ** HASH_BITS);
  readonly #seeds = new Map<number, Seed[]>();

  constructor(values: readonly KnownValue[]) {
    const seen = new Set<string>();
    for (const known of values) {
      if (known.value.length < SHORTEST_SECRET || seen.has(known.value)) continue;
      seen.add(known.value);
      for (const spelling of writtenForms(known.value)) this.#add(known, spelling, known.wholeWord ?? false);
      for (const spelling of encodedForms(known.value)) this.#add(known, spelling, false);
    }
  }

  /** The spans may overlap and repeat. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    if (this.#seeds.size === 0) return spans;
    const bytes = lowBytes(text);
    let comparisons = MAX_COMPARISONS * (text.length + 10_000);
    for (const at of candidates(bytes, this.#isSeeded)) {
      for (const seed of this.#seeds.get(bytes.getInt32(at, true)) ?? []) {
        comparisons -= costAt(text, at, seed);
        if (comparisons < 0) throw new GuardError('a known secret repeats itself too much to search this text for it');
        const span = spanAround(text, at, seed);
        if (span) spans.push(span);
      }
    }
    return spans;
  }

  /** The end of a token is its most random part. A line break there leaves the middle or the start whole. */
  #add(known: KnownValue, spelling: string, wholeWord: boolean): void {
    const last = spelling.length - SHORTEST_SECRET;
    const middle = last >> 1;
    const places = spelling.length < SHORTEST_WRAPPED ? [last] : [last, middle >= SHORTEST_SECRET ? middle : 0];
    const bytes = lowBytes(spelling);
    for (const place of places) {
      for (let offset = place; offset < place + STRIDE; offset++) {
        const piece = bytes.getInt32(offset, true);
        const seeds = this.#seeds.get(piece) ?? [];
        seeds.push({ known, spelling, offset, wholeWord });
        this.#seeds.set(piece, seeds);
        this.#isSeeded[hashOf(piece)] = 1;
      }
    }
  }
}

/** One byte a character is enough to find candidates by, and much faster to read than the string. */
function lowBytes(text: string): DataView {
  const { buffer, byteOffset, length } = Buffer.from(text, 'latin1');
  return new DataView(buffer, byteOffset, length);
}

/** The hot loop, apart so that the engine can optimise it alone. */
function candidates(bytes: DataView, isSeeded: Uint8Array): number[] {
  const found: number[] = [];
  const last = bytes.byteLength - PIECE_LENGTH;
  for (let at = 0; at <= last; at += STRIDE) if (isSeeded[hashOf(bytes.getInt32(at, true))] === 1) found.push(at);
  return found;
}

function hashOf(piece: number): number {
  return Math.imul(piece, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/** Nothing for a short spelling, or where the comparison will end within a few characters. */
function costAt(text: string, at: number, { spelling, offset }: Seed): number {
  if (spelling.length < LONG_SPELLING || at < 32) return 0;
  return text.startsWith(spelling.slice(offset - 32, offset), at - 32) ? spelling.length : 0;
}

function spanAround(text: string, at: number, seed: Seed): Span | undefined {
  const end = matchOnward(text, at, seed);
  const start = end === undefined ? undefined : matchBack(text, at, seed);
  if (start === undefined || end === undefined) return undefined;
  if (seed.wholeWord && !(startsWord(text, start) && endsWord(text, end))) return undefined;
  return { kind: 'known', name: seed.known.name, source: seed.known.source, start, end };
}

/** Where the spelling ends, if the text goes on as it does. */
function matchOnward(text: string, from: number, { spelling, offset }: Seed): number | undefined {
  let at = from;
  for (let index = offset; index < spelling.length; index++, at++) {
    if (text[at] === spelling[index]) continue;
    BREAK_AFTER.lastIndex = at;
    if (spelling.length < SHORTEST_WRAPPED || !BREAK_AFTER.test(text)) return undefined;
    at = BREAK_AFTER.lastIndex;
    if (text[at] !== spelling[index]) return undefined;
  }
  return at;
}

/** Where the spelling starts. A break is looked for first, since the `n` of `\n` could pass for the value's own. */
function matchBack(text: string, from: number, { spelling, offset }: Seed): number | undefined {
  if (from >= offset && text.startsWith(spelling.slice(0, offset), from - offset)) return from - offset;
  if (spelling.length < SHORTEST_WRAPPED) return undefined;
  let at = from;
  for (let index = offset - 1; index >= 0; index--) {
    BREAK_BEFORE.lastIndex = at;
    at -= 1 + (BREAK_BEFORE.exec(text)?.[1]?.length ?? 0);
    if (text[at] !== spelling[index]) return undefined;
  }
  return at;
}
