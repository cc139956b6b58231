import { decodePercents } from '../../core/text.ts';

const JSON_START = /^\s*(?:[[{]|"(?!"))/;
/** After an odd number of backslashes. */
const JSON_ESCAPES = /\\u(?<=(?<!\\)(?:\\\\){0,16}\\u)[\da-fA-F]{4}(?:\\u[\da-fA-F]{4}){0,1000}/g;
const NAMED_ENTITIES: Readonly<Record<string, string>> = { nbsp: ' ', shy: '', zwj: '', zwnj: '', lt: '<', gt: '>' };
const ESCAPES = new RegExp(
  [
    /\\\\?\\?\\?(?:u[\da-fA-F]{4}|x[\da-fA-F]{2})/.source,
    /%[\da-fA-F]{2}(?:%[\da-fA-F]{2}){0,1000}/.source,
    /&(?:amp;)?(?:#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|(?:nbsp|shy|zwn?j|lt|gt);)/.source,
    // Circled, full-width and mathematical letters.
    /[\u24b6-\u24e9\uff21-\uff3a\uff41-\uff5a]|\ud835[\udc00-\udfff]/.source,
  ].join('|'),
  'g',
);
/** An escape within an escape. */
const ROUNDS = 2;

/** A line break that was decoded must not change the count of lines. */
function onOneLine(decoded: string): string {
  return decoded.replaceAll('\n', '\v');
}

/** JSON with its `\u` escapes undone. Its other escapes are read where they stand. */
export function withoutJsonEscapes(text: string): string {
  if (!JSON_START.test(text) || !text.includes('\\u')) return text;
  return text.replace(JSON_ESCAPES, (run) => onOneLine(JSON.parse(`"${run}"`)));
}

/** With entities, percent-encoding, backslash escapes and ornamental letters undone. */
export function withoutEscapes(text: string): string {
  // A page repeats the same few escapes.
  const known = new Map<string, string>();
  let plain = text;
  for (let round = 0, isNested = true; round < ROUNDS && isNested; round++) {
    isNested = false;
    plain = plain.replace(ESCAPES, (run) => {
      let decoded = known.get(run);
      if (decoded === undefined) {
        decoded = onOneLine(decode(run));
        known.set(run, decoded);
      }
      isNested ||= /[%&\\]/.test(decoded);
      return decoded;
    });
  }
  return plain;
}

function decode(run: string): string {
  if (run.startsWith('%')) return decodePercents(run);
  if (run.startsWith('\\')) return JSON.parse(`"${run.replace(/\\+/g, '\\').replace('x', 'u00')}"`);
  if (!run.startsWith('&')) return run.normalize('NFKC');
  const name = run.replace(/^&(?:amp;)?|;$/g, '');
  const code = Number(name.replace('#', '0'));
  return NAMED_ENTITIES[name] ?? (code <= 0x10ffff ? String.fromCodePoint(code) : run);
}
