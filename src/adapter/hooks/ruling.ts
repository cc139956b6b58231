// The verdict on a host's call, with the texts for the agent and for the user.
import { isStricter } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import type { Judge } from '../../gate/judge.ts';
import { stopWithReminder } from '../../gate/pins/reminder.ts';
import { decideWithReview } from '../../gate/review/decide.ts';
import { promptMessage } from '../../gate/stop-message.ts';
import type { Hook } from './host.ts';

/** The calls that one call of a host's may amount to. */
export type Readings = readonly [Call, ...Call[]];

export interface Stop {
  readonly forAgent: string;
  /** Present if a person's yes is all that the call lacks. */
  readonly question: string | undefined;
}

/** Decides for real. Undefined lets the call go on to the host's own checks. */
export async function stopFor(call: Call, { gate, env }: Hook): Promise<Stop | undefined> {
  const decision = await decideWithReview(gate, call, env);
  if (decision.verdict === 'allow') return undefined;
  return {
    forAgent: stopWithReminder(gate, decision),
    question: decision.verdict === 'confirm' ? promptMessage(decision, gate.locations) : undefined,
  };
}

export function strictest(readings: Readings, judge: Judge): Call {
  if (readings.length === 1) return readings[0];
  return readings
    .map((call) => ({ call, verdict: judge.check(call).verdict }))
    .reduce((worst, each) => (isStricter(each.verdict, worst.verdict) ? each : worst)).call;
}
