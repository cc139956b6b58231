// Blocking reads and writes. Node's streams take longer to load than a decision takes, and double a round trip.
import { readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { sleep } from './clock.ts';
import { GuardError, hasCode } from './errors.ts';

/** Another process may have made a shared pipe non-blocking. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (!hasCode(error, 'EAGAIN')) throw error;
      sleep(1);
    }
  }
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(descriptor, bytes, done));
}

/** Each line as it arrives. Only LF ends one: `readline` would also split JSON at U+2028. */
export function* linesOf(descriptor: number): Generator<string> {
  const [buffer, decoder] = [Buffer.allocUnsafe(65_536), new StringDecoder()];
  const read = (): number => patiently(() => readSync(descriptor, buffer));
  let unfinished = '';
  for (let size = read(); size > 0; size = read()) {
    const lines = decoder.write(buffer.subarray(0, size)).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  if (unfinished !== '') yield unfinished;
}

/** All the text up to the end of the input, without a byte order mark. */
export function readAll(descriptor: number, maxMegabytes: number): string {
  const buffer = Buffer.allocUnsafe(maxMegabytes * 2 ** 20 + 1);
  for (let length = 0; length < buffer.length; ) {
    const size = patiently(() => readSync(descriptor, buffer, length, buffer.length - length, null));
    if (size === 0) return new TextDecoder().decode(buffer.subarray(0, length));
    length += size;
  }
  throw new GuardError(`the input is larger than ${maxMegabytes} MB`);
}
