// A .env file as entries that keep their exact text. Latin-1 carries any bytes through unchanged.
const ENTRY =
  /^(?:\xef\xbb\xbf)?[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:"((?:\\[\s\S]|[^"\\])*)"|'([^']*)'|(.*?)(?=[ \t]#|$)).*(?:\r?\n)?/gm;

export type EnvEntries = Map<string, { readonly value: string; readonly text: string }>;

export function envEntries(content: Buffer | undefined): EnvEntries {
  const matches = [...(content?.toString('latin1') ?? '').matchAll(ENTRY)];
  return new Map(
    matches.map(([text, name = '', double, single, bare = '']) => [
      name,
      { value: double ?? single ?? bare.trim(), text },
    ]),
  );
}

export function differingNames(one: EnvEntries, other: EnvEntries): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter(
    (name) => one.get(name)?.value !== other.get(name)?.value,
  );
}

/** `saved`, but with the entries of these names as they are in `live`: replaced, added or removed. */
export function carryOver(saved: Buffer | undefined, live: EnvEntries, names: readonly string[]): Buffer | undefined {
  if (names.length === 0) return saved;
  const rest = (saved?.toString('latin1') ?? '').replace(ENTRY, (text, name) => (names.includes(name) ? '' : text));
  const carried = names.map((name) => live.get(name)?.text.replace(/^\xef\xbb\xbf/, '') ?? '');
  const pieces = [rest, ...carried].filter(Boolean).map((text) => (text.endsWith('\n') ? text : `${text}\n`));
  return Buffer.from(pieces.join(''), 'latin1');
}
