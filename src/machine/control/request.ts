import * as v from 'valibot';
import * as input from '../input.ts';

const MAX_TEXT = 4096;

const text = v.pipe(
  v.string('must be text'),
  v.nonEmpty('is empty'),
  v.maxLength(MAX_TEXT, `is longer than ${MAX_TEXT} characters`),
  v.excludes('\0', 'holds a zero byte'),
);
const oneProcess = { pid: input.pid, start_id: v.optional(v.number('must be the number from a listing')) };

/** Strict, because an argument that was dropped would change what a person believes they approve. */
const actionRequest = v.variant(
  'action',
  [
    v.strictObject({ action: v.literal('kill'), ...oneProcess }),
    v.strictObject({ action: v.literal('suspend'), ...oneProcess }),
    v.strictObject({ action: v.literal('close_port'), port: input.port, protocol: input.protocol }),
    v.strictObject({ action: v.literal('block_address'), address: v.pipe(text, v.trim()) }),
    v.strictObject({
      action: v.literal('quarantine'),
      path: v.pipe(text, v.regex(/^~?\//, 'must be absolute, or start with ~/')),
    }),
  ],
  'must name one of kill, suspend, close_port, block_address and quarantine',
);

export type ActionRequest = v.InferOutput<typeof actionRequest>;
export type RequestTo<Action> = Extract<ActionRequest, { action: Action }>;

export function parseRequest(request: unknown): ActionRequest {
  return input.parseInput(actionRequest, request);
}
