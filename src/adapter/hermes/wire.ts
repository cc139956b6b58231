// What the Python plugin and its Node child say to each other: one JSON object a line, one reply to each request.
import * as v from 'valibot';
import { AbsolutePath, CallSchema, OptionalId } from '../../core/call-schema.ts';

/** The person who answers or types. `local` is Hermes's own terminal; in a chat, `user` is the sender's id. */
const PersonSchema = v.object({
  channel: v.pipe(v.string(), v.nonEmpty()),
  user: OptionalId,
  local: v.optional(v.boolean()),
});

/** `home` is the Hermes home of the profile that the request is for. */
const RequestSchema = v.variant('op', [
  v.object({ op: v.literal('decide'), home: AbsolutePath, call: CallSchema }),
  v.object({ op: v.literal('widen-search'), home: AbsolutePath, call: CallSchema }),
  v.object({ op: v.literal('filter-search'), home: AbsolutePath, call: CallSchema, result: v.string() }),
  v.object({ op: v.literal('end-session'), home: AbsolutePath, sessionId: v.string() }),
  v.object({ op: v.literal('may-answer'), home: AbsolutePath, by: PersonSchema }),
  v.object({
    op: v.literal('answer'),
    home: AbsolutePath,
    by: PersonSchema,
    code: v.string(),
    choice: v.picklist(['once', 'session', 'always', 'deny']),
  }),
  // `text` is what follows `/guard`.
  v.object({ op: v.literal('command'), home: AbsolutePath, by: PersonSchema, text: v.string() }),
]);

export type Request = v.InferOutput<typeof RequestSchema>;

/** The answer to `decide`. A confirm that no answer could lift has no `pending`, and stays a block. */
export type Ruling = { verdict: 'allow' } | { verdict: 'confirm' | 'deny'; message: string; pending?: Prompt };

export interface Prompt {
  readonly code: string;
  /** One line: the access, the rule and the preview. */
  readonly prompt: string;
  /** The preview alone, for where that line does not fit. */
  readonly preview: string;
  /** The policy lists owners, so only an answer whose sender is known can count. */
  readonly ownersOnly: boolean;
  /** The ids of the owners on the call's channel. With `ownersOnly` and none, nobody in that chat can answer. */
  readonly owners: readonly string[];
}

/** The answer to `answer`. An approval only issues grants: `decide` the call again, and go by that. */
export interface Outcome {
  readonly approved: boolean;
  /** For the agent, when the call is not approved. */
  readonly message: string;
}

/**
 * In the order of the requests above: a ruling, the search's new arguments, its new result, `true`, whether that
 * person's answer to a prompt counts, an outcome, and the text to reply with.
 */
export type Answer = Ruling | Outcome | Record<string, unknown> | string | boolean;

export type Reply = { id: unknown; answer: Answer } | { id: unknown; error: string };

export function parseRequest(message: unknown): Request {
  return v.parse(RequestSchema, message);
}
