// The ways in which a program may print a value without meaning to hide it.

/** Fewer characters of base64 or hex turn up by chance in encoded data. */
const SHORTEST_ENCODED = 8;
const PLAIN = /^[\w.-]*$/;
const HTML_ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The value as text, and inside JSON up to twice: a tool's result is JSON, and what the tool printed may be too. */
export function writtenForms(value: string): string[] {
  if (PLAIN.test(value)) return [value];
  const printed = [value, ...inJson(value), ...inUrl(value), ...inHtml(value), ...inQuotes(value)];
  return [...new Set([...printed, ...[...new Set(printed)].flatMap(inJson)])];
}

export function encodedForms(value: string): string[] {
  const bytes = Buffer.from(value);
  const hex = bytes.toString('hex');
  const base64 = inBase64(bytes).flatMap((form) => [
    form,
    form.replaceAll('+', '-').replaceAll('/', '_'),
    encodeURIComponent(form),
  ]);
  return [...new Set([...base64, hex, hex.toUpperCase()])].filter((form) => form.length >= SHORTEST_ENCODED);
}

/** As JavaScript, Python, Go and PHP write it. */
function inJson(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const ascii = json.replace(/[^ -~]/g, escapeUnit);
  return [json, ascii, json.replace(/[<>&]/g, escapeUnit), ascii.replaceAll('/', '\\/')];
}

/** Encoders differ in what they leave alone, in how they write a space, and in letter case. */
function inUrl(value: string): string[] {
  const text = value.toWellFormed();
  const component = encodeURIComponent(text);
  const strict = component.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return [
    encodeURI(text),
    component,
    strict,
    strict.replaceAll('%2F', '/'),
    strict.replaceAll('%20', '+'),
    strict.replace(/%../g, (code) => code.toLowerCase()),
    new URLSearchParams({ '': text }).toString().slice(1),
  ];
}

function inHtml(value: string): string[] {
  const html = value.replace(/[&<>"]/g, (mark) => HTML_ESCAPES[mark] ?? mark);
  return ["'", '&#39;', '&#x27;'].map((apostrophe) => html.replaceAll("'", apostrophe));
}

/** As Python's `repr`, `set -x` and `export -p` write it. */
function inQuotes(value: string): string[] {
  return [value.replace(/[\\']/g, '\\$&'), value.replaceAll("'", "'\\''"), value.replace(/[\\"$`]/g, '\\$&')];
}

/** Alone, and at each of three offsets in longer data. There, the characters at either end also hold other bytes. */
function inBase64(bytes: Buffer): string[] {
  const within = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...within];
}
