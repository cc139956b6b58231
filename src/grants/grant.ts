import * as v from 'valibot';
import { isStillToCome } from '../core/clock.ts';
import { MATCHER_ENTRIES } from '../core/match/matcher-schema.ts';
import { flag, formatVersion, listOf, nonEmptyListOf, oneOf, section, text } from '../core/yaml/schema.ts';

const SESSION_HOURS = 12;

export const lifetime = v.pipe(
  oneOf('lifetime', ['once', 'session', 'persistent', 'permanent']),
  v.transform((name) => (name === 'permanent' ? 'persistent' : name)),
);

const time = v.pipe(
  text,
  v.check(
    (value) => /^\d{4}-\d\d-\d\d/.test(value) && !Number.isNaN(Date.parse(value)),
    'expected a time such as "2026-04-17T21:00:00+00:00"',
  ),
);

const grant = v.pipe(
  section({
    id: text,
    ...MATCHER_ENTRIES,
    rule: v.optional(nonEmptyListOf(text)),
    effect: v.optional(oneOf('effect for a grant', ['allow'])),
    lifetime: v.optional(lifetime, 'session'),
    session_id: v.nullish(v.string('expected text here')),
    unclaimed: v.optional(flag),
    /** Its paths were resolved when it was made, so a link planted later cannot move it. */
    resolved: v.optional(flag),
    created_at: v.nullish(time),
    expires_at: v.nullish(time),
  }),
  v.check(
    (entry) => entry.lifetime !== 'session' || Boolean(entry.created_at),
    'a session grant needs "created_at", from which its time runs; add it',
  ),
);

export const storeSchema = section({ version: formatVersion, grants: v.optional(listOf(grant)) });

/** One entry of the store, under its keys there. */
export type Grant = v.InferOutput<typeof grant>;

/** When the grant ends by the clock, in milliseconds. */
export function expiryOf({ lifetime, created_at, expires_at }: Grant): number {
  const sessionEnd = lifetime === 'session' ? Date.parse(created_at ?? '') + SESSION_HOURS * 3_600_000 : Infinity;
  return Math.min(sessionEnd, expires_at ? Date.parse(expires_at) : Infinity);
}

/** A grant that ends by the clock does not work before it was made, or a clock set back would stretch it. */
export function isEarly(grant: Grant): boolean {
  return isStillToCome(Date.parse(grant.created_at ?? '')) && Number.isFinite(expiryOf(grant));
}

export function statusOf(grant: Grant, now: number): 'live' | 'unclaimed' | 'expired' | 'early' | 'no session' {
  if (now >= expiryOf(grant)) return 'expired';
  if (isEarly(grant)) return 'early';
  if (grant.lifetime !== 'session' || grant.session_id) return 'live';
  return grant.unclaimed ? 'unclaimed' : 'no session';
}

export function belongsToSession(grant: Grant, sessionId: string | undefined): boolean {
  return grant.lifetime !== 'persistent' && Boolean(sessionId) && grant.session_id === sessionId;
}
