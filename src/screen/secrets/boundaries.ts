/** These end in a letter or a digit, but part words: `\n` and `\u003d` in JSON, `%3D` in a URL, a terminal's colour. */
const ESCAPE_AT_END = /(?:\\[bfnrt]|\\u[\da-f]{4}|\\x[\da-f]{2}|%[\da-f]{2}|\[[\d;]*[mK])$/i;
const LONGEST_ESCAPE = 24;
const ALPHANUMERIC = /[A-Za-z\d]/;

export function startsWord(text: string, index: number): boolean {
  if (!ALPHANUMERIC.test(text.charAt(index - 1))) return true;
  return ESCAPE_AT_END.test(text.slice(Math.max(0, index - LONGEST_ESCAPE), index));
}

export function endsWord(text: string, index: number): boolean {
  return !ALPHANUMERIC.test(text.charAt(index));
}
