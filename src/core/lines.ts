import type { Readable } from 'node:stream';

/** Calls back with each line as it arrives. Only LF ends one: `readline` would also split JSON at U+2028. */
export function onLines(input: Readable, handle: (line: string) => void): void {
  let unfinished = '';
  input.setEncoding('utf8');
  input.on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) handle(line);
  });
  input.on('end', () => unfinished !== '' && handle(unfinished));
}
