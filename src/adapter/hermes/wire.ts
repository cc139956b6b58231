// What the Python plugin and its Node child say to each other: one JSON object a line, one reply to each request.
import * as v from 'valibot';
import { isRecord } from '../../core/text.ts';

const AbsolutePath = v.pipe(v.string(), v.startsWith('/'));
/** Hermes spells a missing id as an empty one. */
const OptionalId = v.optional(
  v.pipe(
    v.string(),
    v.transform((id) => id || undefined),
  ),
);

const CallSchema = v.object({
  tool: v.string(),
  args: v.custom<Record<string, unknown>>(isRecord),
  channel: v.pipe(v.string(), v.nonEmpty()),
  sessionId: OptionalId,
  user: OptionalId,
  oneShot: v.optional(v.boolean()),
  cwd: v.optional(AbsolutePath),
  otherCwds: v.optional(v.array(AbsolutePath)),
  home: v.optional(AbsolutePath),
  remote: v.optional(v.boolean()),
});

/** `home` is the Hermes home of the profile that the request is for. */
const RequestSchema = v.variant('op', [
  v.object({ op: v.literal('decide'), home: AbsolutePath, call: CallSchema }),
  v.object({ op: v.literal('widen-search'), home: AbsolutePath, call: CallSchema }),
  v.object({ op: v.literal('filter-search'), home: AbsolutePath, call: CallSchema, result: v.string() }),
  v.object({ op: v.literal('end-session'), home: AbsolutePath, sessionId: v.string() }),
]);

export type Request = v.InferOutput<typeof RequestSchema>;

/** The answer to `decide`. */
export type Ruling = { verdict: 'allow' } | { verdict: 'confirm' | 'deny'; message: string };

/** In the order of the requests above: a ruling, the search's new arguments, its new result, and `true`. */
export type Answer = Ruling | Record<string, unknown> | string | true;

export type Reply = { id: unknown; answer: Answer } | { id: unknown; error: string };

export function parseRequest(message: unknown): Request {
  return v.parse(RequestSchema, message);
}
