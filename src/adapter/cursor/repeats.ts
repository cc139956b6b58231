// Cursor may put one call to Guard several times: by two of its events, and by the hooks it takes over from Claude
// Code. A grant for one call must last through all of them, and no further.

import * as v from 'valibot';
import type { Call } from '../../core/call.ts';
import { isRunning } from '../../core/clock.ts';
import { digestOf } from '../../core/digest.ts';
import { isFinal } from '../../gate/decision.ts';
import type { Judge } from '../../gate/judge.ts';
import { type Section, SessionStore } from '../../gate/session-store.ts';

const MAX_KEPT = 20;
/** The routes follow each other at once, unless Cursor's own prompt comes between. */
const LIFE_MS = 120_000;

const schema = v.array(v.object({ call: v.string(), until: v.number(), routes: v.array(v.string()) }));
const GRANTED: Section<v.InferOutput<typeof schema>> = { name: 'cursor-granted', schema, initial: [] };

/** Whether this very call has just been let through on a grant by another route. Each route gets one such pass. */
export function isRepeat(call: Call, route: string, judge: Judge): boolean {
  const { verdict, findings } = judge.check(call);
  const rulings = findings.map(({ ruling }) => ruling);
  const spends = rulings.some((each) => each.verdict === 'allow' && each.permits.some((permit) => permit.changesOnUse));
  if (rulings.length === 0 || rulings.some(isFinal) || (verdict === 'allow' && !spends)) return false;

  // Only some events name an MCP tool's server.
  const key = digestOf(JSON.stringify([call.turnId, call.tool.replace(/^mcp__.+?__/, 'mcp__'), call.args, call.cwd]));
  let hasPassed = false;
  // Noted before the grant is spent, since the routes may run side by side.
  new SessionStore(judge.locations).update(call, GRANTED, (granted) => {
    const earlier = granted.find(
      (each) => each.call === key && isRunning(each.until, LIFE_MS) && !each.routes.includes(route),
    );
    hasPassed = earlier !== undefined;
    if (earlier) return granted.map((each) => (each === earlier ? { ...each, routes: [...each.routes, route] } : each));
    if (verdict !== 'allow') return granted;
    return [...granted, { call: key, until: Date.now() + LIFE_MS, routes: [route] }].slice(-MAX_KEPT);
  });
  return hasPassed;
}
