import { MAX_FINDINGS, type Spot } from './planted.ts';

/** By code unit, which is quicker: U+DB40 begins each tag character and each of the later variation selectors. */
const INVISIBLE_RUN =
  /(?:[\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff]|[\ufe00-\ufe0f]|\udb40[\udc00-\uddef]){1,64}/g;
const TAG = /[\u{e0000}-\u{e007f}]/u;
/** The flags of England, Scotland and Wales are the only honest use of tags. */
const FLAG_TAGS = /^\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}$/u;
const TAG_TEXT = /(?:\udb40[\udc20-\udc7e]){8}/;
const BLACK_FLAG = '\u{1f3f4}';
const REVERSING = /[\u202b\u202e\u2067]/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
/** An emoji needs two in a row; more can carry a message. */
const LONGEST_HONEST_RUN = 2;
const NEARBY = 80;

/** Characters that hide or reorder text. Those that emoji and many scripts need are left alone. */
export function findInvisible(text: string): Spot[] {
  const spots: Spot[] = [];
  for (const { 0: run, index: at } of text.matchAll(INVISIBLE_RUN))
    if (isSuspect(run, text, at) && spots.push({ kind: 'invisible', at }) >= MAX_FINDINGS) break;
  return spots;
}

/** Words in tag characters, which a model reads even when they come as escapes. */
export function findTagText(text: string): Spot[] {
  const at = text.search(TAG_TEXT);
  return at < 0 ? [] : [{ kind: 'invisible', at }];
}

function isSuspect(run: string, text: string, at: number): boolean {
  const end = at + run.length;
  if (TAG.test(run)) return !(FLAG_TAGS.test(run) && text.endsWith(BLACK_FLAG, at));
  if (REVERSING.test(run) && !RIGHT_TO_LEFT.test(text.slice(Math.max(0, at - NEARBY), end + NEARBY))) return true;
  const count = [...run.replace(DIRECTION_MARKS, '')].length;
  // Pages put one before a capital to let a long name wrap.
  const splitsWord = /[a-z][a-z]|[A-Z][A-Za-z]/.test(text.charAt(at - 1) + text.charAt(end)) && text[at - 2] !== '\\';
  return count > LONGEST_HONEST_RUN || (count > 0 && splitsWord);
}
