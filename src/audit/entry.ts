import * as v from 'valibot';
import { ACTIONS, KINDS, VERDICTS } from '../core/access.ts';

export const EVENTS = [
  'decision',
  'approve',
  'reject',
  'grant',
  'revoke',
  'screen',
  'reminder',
  'pin',
  'control',
] as const;

const text = v.string();
const optionalText = v.optional(text);
const optionalList = v.optional(v.array(text));
const verdict = v.picklist(VERDICTS);
const time = v.pipe(
  text,
  v.check((value) => /^\d{4}-/.test(value) && !Number.isNaN(Date.parse(value))),
);

const access = v.object({
  action: v.picklist(ACTIONS),
  path: optionalText,
  spelt: optionalText,
  command: optionalText,
  kind: v.optional(v.picklist(KINDS)),
  host: optionalText,
  tool: optionalText,
  unknown: optionalText,
  decision: verdict,
  rule: text,
});

const caller = { channel: text, session_id: optionalText, user: optionalText };

const decision = v.object({
  time,
  event: v.literal('decision'),
  decision: verdict,
  rule: text,
  ...caller,
  tool: text,
  cwd: optionalText,
  accesses: v.array(access),
  /** A short terminal call as it was made. */
  shell: v.optional(
    v.object({
      command: text,
      workdir: optionalText,
      other_cwds: optionalList,
      home: optionalText,
      remote: v.optional(v.boolean()),
      ugrep: v.optional(v.boolean()),
    }),
  ),
  /** Set when the call became a pending request. */
  code: optionalText,
  /** The Watcher's opinion, if it was asked. */
  watcher: v.optional(v.object({ verdict: text, reason: text, failed: v.optional(v.boolean()) })),
});

/** The caller, the rule and the accesses are those of the call that asked. */
const answer = v.object({
  time,
  event: v.picklist(['approve', 'reject']),
  code: text,
  /** Who answered: a sender such as `telegram:1001`, or the user of the local terminal. */
  by: text,
  /** Where they answered: the command line, Hermes's prompt or a chat command. */
  via: text,
  lifetime: optionalText,
  /** The ids of the grants that an approval issued. */
  grants: optionalList,
  rule: text,
  ...caller,
  channel: optionalText,
  accesses: v.array(access),
});

const grantChange = v.object({
  time,
  event: v.picklist(['grant', 'revoke']),
  cause: optionalText,
  by: optionalText,
  grant: v.object({
    id: text,
    action: v.array(text),
    channel: optionalList,
    user: optionalList,
    path: optionalList,
    command: optionalList,
    kind: optionalList,
    host: optionalList,
    tool: optionalList,
    rule: optionalList,
    lifetime: text,
    session_id: v.nullish(text),
  }),
});

/** What was found, and how often. Never the text itself. */
const tally = v.array(v.object({ kind: text, name: optionalText, source: optionalText, count: v.number() }));

const screening = v.object({
  time,
  event: v.literal('screen'),
  ...caller,
  /** The tool whose result it was. Absent for a reply. */
  tool: optionalText,
  secrets: tally,
  instructions: tally,
});

const reminder = v.object({
  time,
  event: v.literal('reminder'),
  ...caller,
  cause: text,
  pins: v.array(text),
  tokens: v.optional(v.number()),
});

const pinChange = v.object({
  time,
  event: v.literal('pin'),
  change: v.picklist(['add', 'remove']),
  id: text,
  text: optionalText,
  by: optionalText,
});

/** An action on the machine, or the promotion of a trial. */
const control = v.object({
  time,
  event: v.literal('control'),
  ...caller,
  channel: optionalText,
  action: text,
  target: text,
  outcome: v.picklist(['done', 'refused', 'failed', 'undone']),
  detail: optionalText,
  /** Who approved it, or took it back. */
  by: optionalText,
  code: optionalText,
  /** The command that takes it back. */
  undo: optionalText,
});

const entry = v.variant('event', [decision, answer, grantChange, screening, reminder, pinChange, control]);

export type LoggedAccess = v.InferOutput<typeof access>;
export type DecisionEntry = v.InferOutput<typeof decision>;
export type AnswerEntry = v.InferOutput<typeof answer>;
export type GrantEntry = v.InferOutput<typeof grantChange>;
export type ScreenEntry = v.InferOutput<typeof screening>;
export type Tally = v.InferOutput<typeof tally>;
export type LogEntry = v.InferOutput<typeof entry>;

/** The line's entry, with any further keys that it has. Nothing for a torn line, or an event that is not known. */
export function parseEntry(line: string): LogEntry | undefined {
  try {
    const value: unknown = JSON.parse(line.trim());
    return v.is(entry, value) ? value : undefined;
  } catch {
    return undefined;
  }
}
