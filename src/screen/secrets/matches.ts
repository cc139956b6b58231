const SHORT_TEXT = 2000;

/** `matchAll` copies its pattern, which takes longer than to search a short text that has no match. */
export function matchesOf(pattern: RegExp, text: string): Iterable<RegExpExecArray> {
  return text.length < SHORT_TEXT && text.search(pattern) === -1 ? [] : text.matchAll(pattern);
}
