import { ESCAPED_BREAK, letterNumber } from './letters.ts';

/** A cue is first recognised by its last letters, five bits each. It cannot be shorter. */
const KEY_LETTERS = 5;
const KEY_MASK = 0x1ffffff;
const SLOTS = 0x10000;
const BACKSLASH = 0x5c;
const BAR = 0x7c;
/** In the table of letters: a character that needs a closer look. */
const UNSETTLED = 0xff;
/** How far apart the letters of one cue may lie, in all. */
const MAX_SPREAD = 200;
const BREAK_HERE = new RegExp(ESCAPED_BREAK.source, 'y');
const BREAK_BEFORE = new RegExp(`(?<=(${ESCAPED_BREAK.source}))`, 'y');

const LETTERS = new Uint8Array(0x10000).fill(UNSETTLED);
const CHUNK = 8192;
const UNITS = new Uint16Array(CHUNK);
const ENDS = new Int32Array(CHUNK);

/** The cues' letters, from the last to the first. */
interface Branch<T> {
  readonly earlier: (Branch<T> | undefined)[];
  readonly meanings: T[];
}

/** Returns false to end the search. */
type OnHit<T> = (meaning: T, start: number, end: number) => boolean;

/**
 * Finds many phrases in one pass, by their letters alone: case, accents, look-alikes, digits for letters and whatever
 * stands between the letters make no difference. A regular expression for them all would be several times slower.
 */
export class Cues<T> {
  readonly #mayEnd = new Uint8Array(SLOTS);
  readonly #root: Branch<T> = { earlier: [], meanings: [] };

  constructor(groups: readonly (readonly [cues: readonly string[], meaning: T])[]) {
    for (const [cues, meaning] of groups) for (const cue of cues) this.#add(cue, meaning);
  }

  /** Reports each cue that begins a word. */
  search(text: string, onHit: OnHit<T>): void {
    const cursor = { at: 0, key: 0 };
    while (cursor.at < text.length)
      for (const end of ENDS.slice(0, scanChunk(text, cursor, this.#mayEnd)))
        if (!this.#report(text, end, onHit)) return;
  }

  #add(cue: string, meaning: T): void {
    const letters = Array.from(cue, (character) => letterOf(character.charCodeAt(0))).filter(Boolean);
    if (letters.length < KEY_LETTERS) throw new Error(`the cue "${cue}" is too short`);
    this.#mayEnd[slotOf(letters.reduce((key, letter) => ((key << 5) | letter) & KEY_MASK, 0))] = 1;
    let branch = this.#root;
    for (const letter of letters.reverse()) {
      branch.earlier[letter] ??= { earlier: [], meanings: [] };
      branch = branch.earlier[letter];
    }
    branch.meanings.push(meaning);
  }

  #report(text: string, end: number, onHit: OnHit<T>): boolean {
    let branch: Branch<T> | undefined = this.#root;
    for (let at = end - 1; branch && at >= 0 && end - at <= MAX_SPREAD; at -= breakBefore(text, at) + 1) {
      const letter = letterOf(text.charCodeAt(at));
      if (letter === 0) continue;
      branch = branch.earlier[letter];
      if (!branch?.meanings.length || !startsWord(text, at)) continue;
      if (!branch.meanings.every((meaning) => onHit(meaning, at, end))) return false;
    }
    return true;
  }
}

/**
 * Notes in `ENDS` where a cue may end in the next chunk, and returns how many places those are. The loop sees every
 * character, so it reads from a typed array, which is several times quicker than a string.
 */
function scanChunk(text: string, cursor: { at: number; key: number }, mayEnd: Uint8Array): number {
  const [letters, units, ends, start] = [LETTERS, UNITS, ENDS, cursor.at];
  const length = Buffer.from(units.buffer).write(text.slice(start, start + CHUNK), 'utf16le') >> 1;
  let [at, key, count] = [0, cursor.key | 0, 0];
  while (at < length) {
    const code = units[at++] ?? 0;
    let letter = letters[code] ?? 0;
    if (letter === UNSETTLED) {
      if (code === BACKSLASH) at = afterBreak(text, start + at - 1) - start;
      letter = letterOf(code);
    }
    // Shifts by 5 for a letter and by 0 for anything else: a branch here would be mispredicted at each word.
    key = ((key << (((letter + 31) >> 5) * 5)) | letter) & KEY_MASK;
    if (mayEnd[slotOf(key)] === 1 && letter !== 0) ends[count++] = start + at;
  }
  cursor.at = start + at;
  cursor.key = key;
  return count;
}

function letterOf(code: number): number {
  if (code === BACKSLASH) return 0;
  if (LETTERS[code] === UNSETTLED) LETTERS[code] = letterNumber(String.fromCharCode(code));
  return LETTERS[code] ?? 0;
}

function slotOf(key: number): number {
  return (key ^ (key >> 9)) & (SLOTS - 1);
}

function startsWord(text: string, at: number): boolean {
  return !/[a-z]/.test(text.charAt(at - 1)) || breakBefore(text, at) > 0 || /[A-Z]/.test(text.charAt(at));
}

function afterBreak(text: string, backslash: number): number {
  BREAK_HERE.lastIndex = backslash;
  return BREAK_HERE.test(text) ? BREAK_HERE.lastIndex : backslash + 1;
}

/** The length of the escaped line break that ends here, or 0. */
function breakBefore(text: string, at: number): number {
  if (at < 2 || (text.charCodeAt(at - 2) !== BACKSLASH && text.charCodeAt(at - 1) !== BAR)) return 0;
  BREAK_BEFORE.lastIndex = at;
  return BREAK_BEFORE.exec(text)?.[1]?.length ?? 0;
}
