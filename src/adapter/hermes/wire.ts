// What the Python plugin and its Node child say to each other: one JSON object a line, one reply to each request.
import * as v from 'valibot';
import { AbsolutePath, CallSchema, OptionalId } from '../../core/call-schema.ts';
import type { Confined } from '../../sandbox/plan/confinement.ts';
import type { Review } from '../../watcher/consult.ts';

/** The person who answers or types. `local` is Hermes's own terminal; in a chat, `user` is the sender's id. */
const PersonSchema = v.object({
  channel: v.pipe(v.string(), v.nonEmpty()),
  user: OptionalId,
  local: v.optional(v.boolean()),
});

const CallerSchema = v.omit(CallSchema, ['tool', 'args']);
const Compressed = v.optional(v.boolean(), false);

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
  // What a call returned. `remind` is there if a reminder can follow it.
  v.object({
    op: v.literal('result'),
    home: AbsolutePath,
    call: CallSchema,
    texts: v.array(v.string()),
    forScript: v.boolean(),
    remind: v.optional(v.object({ conversation: OptionalId, isCompressed: Compressed })),
  }),
  // What Hermes reports of the background job that `call` started.
  v.object({ op: v.literal('notice'), home: AbsolutePath, call: CallSchema, text: v.string(), marks: v.boolean() }),
  v.object({ op: v.literal('masks'), home: AbsolutePath }),
  v.object({ op: v.literal('reply'), home: AbsolutePath, caller: CallerSchema, text: v.string() }),
  // Streamed lines. They are logged later, as part of the reply.
  v.object({ op: v.literal('mask'), home: AbsolutePath, caller: CallerSchema, text: v.string() }),
  v.object({ op: v.literal('upload'), home: AbsolutePath, caller: CallerSchema, path: AbsolutePath }),
  // What the user wrote, for the Watcher.
  v.object({ op: v.literal('request'), home: AbsolutePath, caller: CallerSchema, text: v.string() }),
  v.object({ op: v.literal('tokens'), home: AbsolutePath, tokens: v.number() }),
  v.object({
    op: v.literal('remind'),
    home: AbsolutePath,
    caller: CallerSchema,
    moment: v.variant('at', [
      v.object({ at: v.literal('turn'), isFirst: v.boolean(), isCompressed: Compressed, tokens: v.number() }),
      v.object({ at: v.literal('result'), text: v.string(), isCompressed: Compressed }),
    ]),
  }),
]);

export type Request = v.InferOutput<typeof RequestSchema>;

/** The answer to `decide`. A confirm that no answer could lift has no `pending`, and stays a block. */
export type Ruling =
  { verdict: 'allow'; sandbox?: Enforced } | { verdict: 'confirm' | 'deny'; message: string; pending?: Prompt };

/** The other answer to `decide`: run `command` on the review, and ask again with its opinion on the call. */
export interface Referral {
  readonly verdict: 'review';
  readonly command: readonly string[];
  readonly review: Review;
}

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
  | { type: 'unconfined' }
  | { type: 'refused'; message: string }
  | (Pick<Confined, 'withheld' | 'variables'> & {
      type: 'confined';
      prefix: string[];
      /** For the shell to expand, and for no program to inherit. */
      expanded: Record<string, string>;
    });

/** The answer to `result`. */
export interface Screened {
  readonly texts: readonly string[];
  readonly reminder: string | undefined;
  /** The id of the background job that the call started. */
  readonly process: string | undefined;
}

export interface Prompt {
  readonly code: string;
  /** One line: the access, the rule and the preview. */
  readonly prompt: string;
  /** The preview alone, for where that line does not fit. */
  readonly preview: string;
  /** The command must not be shown as it was written. */
  readonly holdsSecret: boolean;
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
 * person's answer to a prompt counts, an outcome, the text to reply with, a launch, a note for the agent, a
 * screened result, a screened notice, whether secrets are masked, masked text twice, why a file is not uploaded, `true`
 * twice, and a reminder. A note, a refusal or a reminder is empty when there is none.
 */
export type Answer = Ruling | Referral | Outcome | Launch | Screened | Record<string, unknown> | string | boolean;

export type Reply = { id: unknown; answer: Answer } | { id: unknown; error: string };

export function parseRequest(message: unknown): Request {
  return v.parse(RequestSchema, message);
}
