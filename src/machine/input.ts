import * as v from 'valibot';
import { GuardError } from '../core/errors.ts';
import { clip, printable } from '../core/text.ts';

const DEFAULT_ROWS = 50;
const MAX_ROWS = 1000;

function wholeNumber(max: number): v.GenericSchema<number> {
  const message = `must be a whole number from 1 to ${max}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(1, message), v.maxValue(max, message));
}

/** To `kill`, zero and negative numbers mean whole groups of processes. */
export const pid = wholeNumber(2 ** 31 - 1);
export const port = wholeNumber(65_535);
export const limit = v.optional(wholeNumber(MAX_ROWS), DEFAULT_ROWS);
export const protocol = v.optional(
  v.pipe(v.string('must be tcp or udp'), v.toLowerCase(), v.picklist(['tcp', 'udp'], 'must be tcp or udp')),
);

export function parseInput<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const keyFault = issue.expected === 'never' ? 'is not an argument of this action' : 'is missing';
  const fault = issue.path?.at(-1)?.origin === 'key' ? keyFault : issue.message;
  throw new GuardError(printable(`${clip(v.getDotPath(issue) ?? 'the request', 60)} ${fault}`));
}
