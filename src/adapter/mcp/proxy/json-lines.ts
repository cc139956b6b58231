// MCP over stdio. The SDK's own reader drops batches, and cannot answer a line that it does not understand.
import type { Readable } from 'node:stream';
import { GuardError } from '../../../core/errors.ts';

const MAX_MEGABYTES = 64;

/** The value of each line, or a SyntaxError for one that is no JSON. Throws at a line that is too long. */
export async function* jsonLines(stream: Readable): AsyncGenerator<unknown> {
  let unfinished = '';
  for await (const chunk of stream.setEncoding('utf8')) {
    const lines = String(chunk).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines.flatMap(parse);
    if (unfinished.length > MAX_MEGABYTES * 2 ** 20)
      throw new GuardError(`a message is larger than ${MAX_MEGABYTES} MB`);
  }
  yield* parse(unfinished);
}

function parse(line: string): unknown[] {
  try {
    return line.trim() === '' ? [] : [JSON.parse(line.trim())];
  } catch (error) {
    return [error];
  }
}
