// A call as JSON, on the wire and in a pending request.
import * as v from 'valibot';
import { VERDICTS } from './access.ts';
import { isRecord } from './text.ts';

export const AbsolutePath = v.pipe(v.string(), v.startsWith('/'));
/** Hermes spells a missing id as an empty one. */
export const OptionalId = v.optional(
  v.pipe(
    v.string(),
    v.transform((id) => id || undefined),
  ),
);

export const OpinionSchema = v.object({
  verdict: v.picklist(VERDICTS),
  reason: v.string(),
  failed: v.optional(v.boolean()),
});

export const CallSchema = v.object({
  tool: v.string(),
  args: v.custom<Record<string, unknown>>(isRecord),
  channel: v.pipe(v.string(), v.nonEmpty()),
  sessionId: OptionalId,
  turnId: OptionalId,
  user: OptionalId,
  oneShot: v.optional(v.boolean()),
  cwd: v.optional(AbsolutePath),
  otherCwds: v.optional(v.pipe(v.array(AbsolutePath), v.readonly())),
  home: v.optional(AbsolutePath),
  remote: v.optional(v.boolean()),
  hasUgrep: v.optional(v.boolean()),
  opinion: v.optional(OpinionSchema),
});
