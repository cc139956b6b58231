// What a host adds to the conversation, so that the model keeps the standing rules in view.
import { appendToLog } from '../../audit/log.ts';
import type { Caller } from '../../core/call.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import type { Policy } from '../../policy/policy.ts';
import { type Decision, isStopped } from '../decision.ts';
import type { Judge } from '../judge.ts';
import { type Section, SessionStore } from '../session-store.ts';
import { stopMessage } from '../stop-message.ts';
import {
  advance,
  affordable,
  afterSpending,
  afterTelling,
  type Cause,
  type Ledger,
  ledgerSchema,
  type Moment,
  NEW_LEDGER,
  tokensIn,
} from './cadence.ts';
import { briefReminder, fullReminder, type NamedPin, pinsOn } from './pins.ts';

export type { Moment } from './cadence.ts';

const LEDGER: Section<Ledger> = { name: 'reminders', schema: ledgerSchema, initial: NEW_LEDGER };

/** The text that is due at this moment, if any. Never throws. */
export function reminderFor(judge: Judge, caller: Caller, moment: Moment): string | undefined {
  const policy = pinningPolicy(judge);
  if (policy === undefined) return undefined;
  const full = fullReminder(policy, caller);
  let cause: Cause | undefined;
  try {
    new SessionStore(judge.locations).update(caller, LEDGER, (before) => {
      const step = advance(before, moment, full);
      cause = step.cause;
      return cause ? afterTelling(step.ledger, full) : step.ledger;
    });
  } catch {
    // With no record of what the model has been told, each turn tells it again.
    cause = moment.isCompressed ? 'compression' : moment.at === 'turn' ? 'start' : undefined;
  }
  return cause && logged(full, cause, pinsOn(policy, caller.channel), caller, judge);
}

/** The text to add to the stop of a real call that broke a rule: any denial, or a stop by a rule that a pin names. */
export function reminderAfterStop(judge: Judge, decision: Decision): string | undefined {
  const policy = decision.verdict === 'allow' ? undefined : pinningPolicy(judge);
  if (policy === undefined) return undefined;
  const { caller, verdict } = decision;
  const pins = pinsOn(policy, caller.channel);
  const stoppedBy = rulesBehind(decision);
  const broken = pins.filter(({ rules }) => rules?.some((rule) => stoppedBy.has(rule)));
  if (verdict !== 'deny' && broken.length === 0) return undefined;

  const [full, brief] = [fullReminder(policy, caller), broken.length > 0 ? briefReminder(broken) : undefined];
  let text = brief;
  try {
    new SessionStore(judge.locations).update(caller, LEDGER, (ledger) => {
      text = affordable(ledger, full, brief);
      return text === undefined ? ledger : afterSpending(ledger, text);
    });
  } catch {
    text = brief;
  }
  return text && logged(text, 'broken', text === full ? pins : broken, caller, judge);
}

/** What the agent is told of a real call's stop. */
export function stopWithReminder(judge: Judge, decision: Decision): string {
  return [stopMessage(decision, judge.locations), reminderAfterStop(judge, decision)].filter(Boolean).join('\n\n');
}

function pinningPolicy(judge: Judge): Policy | undefined {
  try {
    return judge.parts?.pins && judge.inForce().policy;
  } catch (error) {
    if (error instanceof FileProblems) return undefined;
    throw error;
  }
}

function rulesBehind({ rule, findings }: Decision): Set<string> {
  const ids = findings
    .filter(isStopped)
    .flatMap(({ ruling }) => [ruling.rule, ...(ruling.remedy.by === 'grant' ? ruling.remedy.rules : [])]);
  return new Set([rule, ...ids].flatMap((id) => [id, id.replace(/#except$/, '')]));
}

function logged(text: string, cause: Cause, pins: readonly NamedPin[], caller: Caller, { locations }: Judge): string {
  const { channel, sessionId, user } = caller;
  const fields = {
    channel,
    session_id: sessionId,
    user,
    cause,
    pins: pins.map(({ id }) => id),
    tokens: tokensIn(text),
  };
  try {
    appendToLog(locations.log, 'reminder', fields);
  } catch {
    // The next call is denied for the log's sake, and says why. The model is still better off with its rules.
  }
  return text;
}
