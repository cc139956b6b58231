import { isUtf8 } from 'node:buffer';

/** Enough for three words. */
const MIN_LENGTH = 24;
const IN_BLOB = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));
const REST_OF_LINE = /[\w+/-]*/y;
/** A line break, also in JSON, and the indent or line number after it. */
const WRAP = /(?:\r?\n|(?:\\{1,2}r)?\\{1,2}n) {0,12}(?:\d{1,7}\|)?/y;
const WRAPS = new RegExp(WRAP.source, 'g');
const MIN_WRAPPED_LENGTH = 60;
/** Begins as printable ASCII does, which spares hashes the decoding. */
const HEX = /(?:[2-7][\da-f]){12}[\da-f]*/i;
/** Text in base64 has these, and most long names and paths do not. */
const BASE64_MIX = /[A-Z][A-Z\d][A-Za-z\d]{0,6}[a-z][A-Z\d]/;
const PRINTABLE_RUN = /[\s!-~]{20}[\s!-~]*/g;
/** Past this length, only the alignment that the run begins with is tried. */
const MAX_REALIGNED = 4000;

export interface Blob {
  readonly at: number;
  readonly decoded: string;
}

/** The runs of base64 and hex that decode to something like text. */
export function* blobsIn(text: string): Iterable<Blob> {
  // A run that is long enough must cover the probe, so most of the text is never looked at.
  for (let probe = MIN_LENGTH - 1; probe < text.length; ) {
    let at = probe + 1;
    while (at > 0 && IN_BLOB[Math.min(text.charCodeAt(at - 1), 127)] === 1) at--;
    if (probe - at + 1 < MIN_LENGTH) {
      probe = at + MIN_LENGTH - 1;
      continue;
    }
    const end = endOfBlob(text, at);
    for (const decoded of readings(text.slice(at, end)).map(textIn)) if (decoded) yield { at, decoded };
    probe = end + MIN_LENGTH;
  }
}

function endOfBlob(text: string, start: number): number {
  for (let line = start; ; line = WRAP.lastIndex) {
    REST_OF_LINE.lastIndex = line;
    REST_OF_LINE.test(text);
    const end = REST_OF_LINE.lastIndex;
    WRAP.lastIndex = end;
    if (end - line < MIN_WRAPPED_LENGTH || !WRAP.test(text)) return end;
  }
}

/** A run may begin with something else, such as part of a URL, so each alignment is tried. */
function readings(wrapped: string): Buffer[] {
  const run = wrapped.length < MIN_WRAPPED_LENGTH ? wrapped : wrapped.replace(WRAPS, '');
  if (BASE64_MIX.test(run))
    return [0, 1, 2, 3].map((skip) => Buffer.from(skip ? run.slice(skip, MAX_REALIGNED) : run, 'base64'));
  const hex = HEX.exec(run)?.[0];
  return hex ? [0, 1].map((skip) => Buffer.from(hex.slice(skip), 'hex')) : [];
}

function textIn(bytes: Buffer): string | undefined {
  return isUtf8(bytes) ? bytes.toString() : bytes.toString('latin1').match(PRINTABLE_RUN)?.join('\n');
}
