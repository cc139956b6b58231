import * as v from 'valibot';
import { CallSchema } from '../core/call-schema.ts';
import { printable } from '../core/text.ts';

export const PENDING_HOURS = 24;

const request = v.object({
  code: v.string(),
  /** Stands for who asks and for what, in whichever session. */
  key: v.string(),
  /** Kept whole, to be judged and measured again. */
  call: CallSchema,
  /** Where `call` has masks for secrets: its real arguments, encrypted. */
  sealed_args: v.optional(v.string()),
  rule: v.string(),
  /** Why a screen asks. A rule's name says enough. */
  reason: v.optional(v.string()),
  /** The stopped accesses and Guard's measurements, as they were shown. */
  accesses: v.array(v.string()),
  preview: v.array(v.string()),
  /** A yes is consent to one call of this target, and issues no grant. */
  single_use: v.optional(v.boolean()),
  count: v.number(),
  created_at: v.string(),
  expires_at: v.string(),
});

export const pendingFileSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), requests: v.array(request) }),
);

/** A call that was stopped for confirmation, and waits for a person's answer. */
export type PendingRequest = v.InferOutput<typeof request>;

/** What a person is asked. */
export type Question = Pick<PendingRequest, 'key' | 'call' | 'rule' | 'reason' | 'accesses' | 'preview' | 'single_use'>;

/** Each run of a cron job has a new session, and is a repeat all the same. */
export function isRepeat(a: Question, b: Question): boolean {
  const session = ({ call }: Question): string | undefined => (call.oneShot ? undefined : call.sessionId);
  return a.key === b.key && session(a) === session(b);
}

export function isSameQuestion(a: Question, b: Question): boolean {
  return isRepeat(a, b) && a.preview.join('\n') === b.preview.join('\n');
}

export function describeRequest(request: PendingRequest): string[] {
  const { code, call, rule, reason, accesses, preview, count, created_at } = request;
  const asker = `${call.channel}${call.user ? `, sender ${call.user}` : ''}`;
  const since = `${created_at.slice(0, 16).replace('T', ' ')} UTC`;
  return [
    `${code}  ${call.tool} on ${asker}, asked ${count > 1 ? `${count} times since` : 'at'} ${since}`,
    ...accesses.map((line) => `  access:  ${line}`),
    `  rule:    ${rule}`,
    ...(reason ? [`  reason:  ${reason}`] : []),
    ...preview.map((line) => `  preview: ${line}`),
  ].map(printable);
}
