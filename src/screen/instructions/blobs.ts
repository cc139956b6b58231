/** Enough for three words. */
const MIN_LENGTH = 24;
const IN_BLOB = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));
const REST_OF_LINE = /[\w+/-]*/y;
/** A line break, also in JSON, and the indent or line number after it. */
const WRAP = /(?:\r?\n|(?:\\{1,2}r)?\\{1,2}n) {0,12}(?:\d{1,7}\|)?/y;
const WRAPS = new RegExp(WRAP.source, 'g');
const MIN_WRAPPED_LENGTH = 60;
/** Three bytes below 128, in base64. Five in a row are rare by chance, and show where in a run the text begins. */
const ASCII_QUAD = '[A-Za-f][A-HQ-Xg-nw-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\\w+/-]';
const BASE64_TEXT = new RegExp(`${ASCII_QUAD.repeat(5)}(?:${ASCII_QUAD})*[\\w+/-]{0,3}`, 'g');
const HEX_TEXT = /(?:[2-7][\da-f]){12}(?:[0-7][\da-f])*/gi;

interface Blob {
  readonly at: number;
  readonly decoded: string;
}

/** The runs of base64 and hex that decode to ASCII text. */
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
    for (const decoded of textsIn(text.slice(at, end))) yield { at, decoded };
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

function textsIn(wrapped: string): string[] {
  const run = wrapped.length < MIN_WRAPPED_LENGTH ? wrapped : wrapped.replace(WRAPS, '');
  const base64 = run.match(BASE64_TEXT) ?? [];
  // After other digits, hex can match from the middle of a byte.
  const hex = run.match(HEX_TEXT)?.flatMap((digits) => [digits, digits.slice(1)]) ?? [];
  return [
    ...base64.map((part) => Buffer.from(part, 'base64').toString()),
    ...hex.map((part) => Buffer.from(part, 'hex').toString()),
  ];
}
