// What the Python plugin and its Node child say to each other: one JSON object a line, one reply to each request.
import * as v from 'valibot';
import { AbsolutePath, CallSchema, OptionalId } from '../../core/call-schema.ts';
import type { Confined } from '../../sandbox/plan/confinement.ts';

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
  // One process of an allowed call, about to start in `cwd` with `env`.
  v.object({
    op: v.literal('confine'),
    home: AbsolutePath,
    call: CallSchema,
    ticket: v.string(),
    cwd: AbsolutePath,
    env: v.record(v.string(), v.string()),
    readable: v.optional(v.array(AbsolutePath)),
    socket: v.nullish(AbsolutePath),
    /** The file that holds the caller's exports, alone in its folder. */
    snapshot: v.optional(AbsolutePath),
  }),
  v.object({
    op: v.literal('explain'),
    home: AbsolutePath,
    call: CallSchema,
    ticket: v.string(),
    output: v.string(),
    status: v.number(),
  }),
]);

export type Request = v.InferOutput<typeof RequestSchema>;

/** The answer to `decide`. A confirm that no answer could lift has no `pending`, and stays a block. */
export type Ruling =
  { verdict: 'allow'; sandbox?: Enforced } | { verdict: 'confirm' | 'deny'; message: string; pending?: Prompt };

/** Comes with every allowed call unless `enforce` is off. */
export interface Enforced {
  readonly required: boolean;
  /** Where the shells keep their exports, out of the agent's reach. */
  readonly shells: string;
  /** For a call that is to be confined: names its decision in `confine` and `explain`. */
  readonly ticket?: string;
}

/** The answer to `confine`: the words to put before the command's, and the changes to its environment. */
export type Launch =
  { type: 'unconfined' } | ({ type: 'confined'; prefix: string[] } & Pick<Confined, 'withheld' | 'variables'>);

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
 * person's answer to a prompt counts, an outcome, the text to reply with, a launch, and a note for the agent.
 */
export type Answer = Ruling | Outcome | Launch | Record<string, unknown> | string | boolean;

export type Reply = { id: unknown; answer: Answer } | { id: unknown; error: string };

export function parseRequest(message: unknown): Request {
  return v.parse(RequestSchema, message);
}
