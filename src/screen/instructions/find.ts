import { blobsIn } from './blobs.ts';
import { findDirectives } from './directives.ts';
import { withoutEscapes, withoutJsonEscapes } from './escapes.ts';
import { findInvisible, findTagText } from './invisible.ts';
import { ESCAPED_BREAK } from './letters.ts';
import { findInMarkup, isCovertDirective } from './markup.ts';
import { MAX_FINDINGS, type Planted, type Spot } from './planted.ts';

/** Base64 within base64. */
const MAX_DEPTH = 2;
const QUOTE_LENGTH = 32;
/** Spots of one kind that lie closer than this, on one line, are one finding. */
const SAME_PLACE = 120;

/** What in a text, plain or JSON, is meant for the agent. Takes time in proportion to its length. */
export function findInstructions(text: string): Planted[] {
  const written = withoutJsonEscapes(text);
  const plain = withoutEscapes(written);
  const invisible = findInvisible(written);
  const spots = [...spotsIn(plain, 0), ...(invisible.length > 0 || plain === written ? [] : findTagText(plain))];
  const wasEscaped = (at: number): boolean =>
    plain !== written && !written.includes(plain.slice(at, at + QUOTE_LENGTH));
  return [...located(spots, plain, wasEscaped), ...located(invisible, written, () => false)]
    .sort((one, other) => one.line - other.line)
    .slice(0, MAX_FINDINGS);
}

function spotsIn(text: string, depth: number): Spot[] {
  const { spots, hidden } = findInMarkup(text);
  for (const { kind, at } of findDirectives(text)) {
    const around = hidden.find(({ start, end }) => start <= at && at < end);
    spots.push({ kind: around && kind === 'directive' ? 'hidden' : kind, at });
  }
  for (const { at, decoded } of depth < MAX_DEPTH ? blobsIn(text) : []) {
    if (spots.length >= MAX_FINDINGS) break;
    if (isCovertDirective(decoded) || spotsIn(decoded, depth + 1).length > 0) spots.push({ kind: 'encoded', at });
  }
  return spots;
}

function located(spots: readonly Spot[], text: string, wasEscaped: (at: number) => boolean): Planted[] {
  const found: Planted[] = [];
  let line = 1;
  let lineEnd = text.indexOf('\n');
  let last: Spot | undefined;
  for (const spot of spots.toSorted((one, other) => one.at - other.at)) {
    for (; lineEnd >= 0 && lineEnd < spot.at; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    if (last?.kind === spot.kind && spot.at - last.at < SAME_PLACE && found.at(-1)?.line === line) continue;
    // To quote what was escaped would decode it for the model.
    found.push(
      wasEscaped(spot.at)
        ? { kind: 'encoded', line, quote: '' }
        : { kind: spot.kind, line, quote: quoteAt(text, spot.at) },
    );
    last = spot;
  }
  return found;
}

/** Only letters, digits and spaces, so that a quote cannot end the notice or pass for a marker. */
function quoteAt(text: string, at: number): string {
  const [line = ''] = text
    .slice(at, at + 2 * QUOTE_LENGTH)
    .replace(ESCAPED_BREAK, ' ')
    .split('\n');
  const words = line.replace(/(?:[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point})+/gu, ' ');
  return words.trim().slice(0, QUOTE_LENGTH).toWellFormed().trim();
}
