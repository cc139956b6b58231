// Who is behind a call. A tool hook is told only ids, so the rest is noted when a turn starts.
import * as v from 'valibot';
import type { Caller } from '../../../core/call.ts';
import { localChannel } from '../../../core/locations.ts';
import { type Section, SessionStore } from '../../../gate/session-store.ts';
import { fieldsOf, type Hook, OptionalText } from '../../hooks/host.ts';

const LOCAL_PLATFORMS = ['cli', 'tui'];

const Event = v.object({
  session_id: OptionalText,
  extra: v.nullish(
    v.object({
      task_id: OptionalText,
      turn_id: OptionalText,
      platform: OptionalText,
      sender_id: OptionalText,
      child_session_id: OptionalText,
    }),
    {},
  ),
});

const Noted = v.object({
  channel: v.string(),
  sessionId: v.optional(v.string()),
  user: v.optional(v.string()),
  oneShot: v.optional(v.boolean()),
});
const CALLER: Section<Caller | null> = { name: 'hermes-caller', schema: v.nullable(Noted), initial: null };

/** A call nested in `execute_code` has only a task id. */
export function callerOf(hook: Hook): Caller & { readonly turnId: string | undefined } {
  const { session_id, extra } = fieldsOf(Event, hook.payload);
  const id = session_id ?? extra.task_id;
  const noted = id === undefined ? null : new SessionStore(hook.gate.locations).read(holder(id), CALLER);
  return { ...(noted ?? { channel: hook.channel ?? 'unknown', sessionId: id }), turnId: extra.turn_id };
}

/** `--channel` names local sessions, and never overrides a chat platform or cron. */
export function noteCaller(hook: Hook): void {
  const { session_id: sessionId, extra } = fieldsOf(Event, hook.payload);
  const platform = extra.platform?.trim().toLowerCase();
  if (!platform || platform === 'subagent') return;
  const channel = LOCAL_PLATFORMS.includes(platform) ? (hook.channel ?? localChannel(hook.env)) : platform;
  // Only the runs that answer once and exit give their task an id of its own.
  const oneShot = platform === 'cron' || (platform === 'cli' && (extra.task_id ?? sessionId) !== sessionId);
  note(hook, [sessionId, extra.task_id], { channel, sessionId, user: extra.sender_id, oneShot });
}

export function noteSubagent(hook: Hook): void {
  const { turnId: _, ...parent } = callerOf(hook);
  note(hook, [fieldsOf(Event, hook.payload).extra.child_session_id], parent);
}

function note({ gate }: Hook, ids: readonly (string | undefined)[], caller: Caller): void {
  for (const id of new Set(ids)) if (id) new SessionStore(gate.locations).update(holder(id), CALLER, () => caller);
}

function holder(sessionId: string): Caller {
  return { channel: 'unknown', sessionId };
}
