/** Text in which `*` stands for any characters, kept as the literal pieces around the stars. */
export type Wildcard = readonly string[];

export function parseWildcard(source: string): Wildcard {
  return source.split('*');
}

export function literalOf(wildcard: Wildcard | undefined): string | undefined {
  return wildcard?.length === 1 ? wildcard[0] : undefined;
}

/** Takes each piece at its first place, so it never backtracks. */
export function matchesWildcard(wildcard: Wildcard, text: string): boolean {
  const first = wildcard[0] ?? '';
  const last = wildcard.at(-1) ?? '';
  if (wildcard.length === 1) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of wildcard.slice(1, -1)) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}
