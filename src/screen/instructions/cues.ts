import { ESCAPED_BREAK, letterNumber } from './letters.ts';

/** A cue is first recognised by its last letters, five bits each. It cannot be shorter. */
const KEY_LETTERS = 5;
const KEY_MASK = 2 ** (5 * KEY_LETTERS) - 1;
const LAST_LOOKALIKE = 0x1eff;
const BACKSLASH = 0x5c;
/** How far apart the letters of one cue may lie, in all. */
const MAX_SPREAD = 200;
const BREAK_HERE = new RegExp(ESCAPED_BREAK.source, 'y');
const BREAK_BEFORE = new RegExp(`(?<=(${ESCAPED_BREAK.source}))`, 'y');

/**
 * Finds many phrases in one pass, by their letters alone: case, accents, look-alikes, digits for letters and whatever
 * stands between the letters make no difference. A regular expression for them all would be several times slower.
 */
export class Cues<T> {
  readonly #letters = new Uint8Array(0x10000);
  readonly #mayEnd = new Uint8Array(0x10000);
  readonly #byKey = new Map<number, { readonly letters: readonly number[]; readonly meaning: T }[]>();

  constructor(cues: Iterable<readonly [string, T]>) {
    for (let code = 0; code <= LAST_LOOKALIKE; code++) this.#letters[code] = letterNumber(String.fromCharCode(code));
    for (const [phrase, meaning] of cues) {
      const letters = [...phrase].map((character) => this.#letterAt(character, 0)).filter(Boolean);
      if (letters.length < KEY_LETTERS) throw new Error(`the cue "${phrase}" is too short`);
      const key = letters.reduce((sofar, letter) => ((sofar << 5) | letter) & KEY_MASK, 0);
      this.#mayEnd[slotOf(key)] = 1;
      this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), { letters, meaning }]);
    }
  }

  /** Reports each cue that begins a word, until `onHit` returns false. */
  search(text: string, onHit: (meaning: T, start: number, end: number) => boolean): void {
    const [letters, mayEnd] = [this.#letters, this.#mayEnd];
    let key = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === BACKSLASH) {
        BREAK_HERE.lastIndex = at;
        if (BREAK_HERE.test(text)) at = BREAK_HERE.lastIndex - 1;
        continue;
      }
      const letter = letters[code] ?? 0;
      // Shifts by 5 for a letter and by 0 for anything else. A branch here would double the time.
      key = ((key << (((letter + 31) >> 5) * 5)) | letter) & KEY_MASK;
      if (mayEnd[slotOf(key)] === 0 || letter === 0) continue;
      for (const cue of this.#byKey.get(key) ?? []) {
        const start = this.#startOf(cue.letters, text, at + 1);
        if (start !== undefined && !onHit(cue.meaning, start, at + 1)) return;
      }
    }
  }

  #letterAt(text: string, at: number): number {
    return this.#letters[text.charCodeAt(at)] ?? 0;
  }

  #startOf(letters: readonly number[], text: string, end: number): number | undefined {
    let at = end;
    for (let left = letters.length; left > 0; ) {
      at -= breakBefore(text, at) + 1;
      if (at < 0 || end - at > MAX_SPREAD) return undefined;
      const letter = this.#letterAt(text, at);
      if (letter !== 0 && letter !== letters[--left]) return undefined;
    }
    return /[a-z]/.test(text.charAt(at - 1)) && breakBefore(text, at) === 0 ? undefined : at;
  }
}

function slotOf(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> 16;
}

/** The length of the escaped line break that ends here, or 0. */
function breakBefore(text: string, at: number): number {
  if (text.charCodeAt(at - 2) !== BACKSLASH && text[at - 1] !== '|') return 0;
  BREAK_BEFORE.lastIndex = at;
  return BREAK_BEFORE.exec(text)?.[1]?.length ?? 0;
}
