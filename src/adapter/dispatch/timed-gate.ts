import type { Call } from '../../core/call.ts';
import { elapsedMs } from '../../core/clock.ts';
import { unlessSlowerThan } from '../../core/time-limit.ts';
import { type Decision, refusal } from '../../gate/decision.ts';
import { Gate } from '../../gate/gate.ts';
import { HOOK_TIMEOUT_SECONDS } from '../hooks/events.ts';

const DEADLINE_SECONDS = HOOK_TIMEOUT_SECONDS / 2;

/** A host lets the call through when its hook runs out of time, so this gate denies it well before that. */
export class TimedGate extends Gate {
  override check(call: Call): Decision {
    return this.#inTime(call, 0, () => super.check(call));
  }

  /** With time to spare for logging that the check ran out of it. */
  override decide(call: Call): Decision {
    return this.#inTime(call, 10, () => super.decide(call));
  }

  #inTime(call: Call, spareSeconds: number, work: () => Decision): Decision {
    return (
      unlessSlowerThan((DEADLINE_SECONDS + spareSeconds) * 1000 - elapsedMs(), work) ??
      refusal(call, 'too-slow', `Guard could not judge it within ${DEADLINE_SECONDS} seconds`, 'Split the call up.')
    );
  }
}
