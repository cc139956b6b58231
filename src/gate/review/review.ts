// The Watcher's place in a decision. A host asks `reviewFor`, has the model consulted, and passes its opinion to
// `Gate.decide` on the call. The gate itself never waits.
import type { Call, Opinion } from '../../core/call.ts';
import { messageOf } from '../../core/errors.ts';
import { clip, printable } from '../../core/text.ts';
import type { Review } from '../../watcher/consult.ts';
import { abridge, messagesFor } from '../../watcher/prompt.ts';
import type { Decision } from '../decision.ts';
import type { Judge } from '../judge.ts';
import { reportOf } from '../report.ts';
import { concealerForWatcher, recall, shownArgs, standingOpinion, watcherOn } from './memory.ts';
import { reviewable } from './objection.ts';

const ARGUMENTS_LENGTH = 16_000;
const REASON_LENGTH = 300;

const unreviewed = (reason: string): Opinion => ({ verdict: 'confirm', reason, failed: true });
const NOT_ASKED = unreviewed('it was not asked');
const GRANTED: Opinion = { verdict: 'confirm', reason: 'it was not asked, as a grant answered for it' };

type Need =
  | { readonly type: 'review'; readonly decision: Decision; readonly args: unknown }
  | { readonly type: 'settled'; readonly opinion?: Opinion | undefined };

/** What to ask the model, if this call needs its opinion. Changes nothing. */
export function reviewFor(judge: Judge, call: Call): Review | undefined {
  const settings = watcherOn(judge, call);
  if (settings === undefined || call.opinion) return undefined;
  const need = needOf(judge, call);
  if (need.type === 'settled') return undefined;

  const concealer = concealerForWatcher(judge, call);
  // Masked again, since a secret may have become known in the meantime.
  const { requests, calls, findings } = concealer.data(recall(judge, call));
  const messages = messagesFor({
    user_requests: requests,
    recent_calls: calls,
    screening_findings: findings,
    call: {
      tool: concealer.text(call.tool),
      arguments: need.args,
      channel: call.channel,
      folder: call.cwd && concealer.text(call.cwd),
      accesses: reportOf({ ...need.decision, findings: concealer.findings(need.decision.findings) }).accesses,
    },
  });
  const { url, model, apiKeyEnv, timeoutSeconds } = settings;
  return { url, model, keyName: apiKeyEnv, timeoutMs: timeoutSeconds * 1000, messages };
}

/** The call with the opinion that counts. One that needed a review and comes without is `confirm`. Never throws. */
export function withOpinion(judge: Judge, call: Call): Call {
  if (watcherOn(judge, call) === undefined) return call;
  try {
    if (call.opinion) {
      const reason = clip(printable(concealerForWatcher(judge, call).text(call.opinion.reason)), REASON_LENGTH);
      return { ...call, opinion: { ...call.opinion, reason } };
    }
    const need = needOf(judge, call);
    return { ...call, opinion: need.type === 'review' ? NOT_ASKED : need.opinion };
  } catch (error) {
    return { ...call, opinion: unreviewed(printable(messageOf(error))) };
  }
}

/** A denial spares a call its review. If the denial has gone since, the call must not pass unreviewed. */
export function checkReviewed(judge: Judge, call: Call): Decision {
  const decision = judge.check(call);
  const isUnreviewed = decision.verdict === 'allow' && !call.opinion && watcherOn(judge, call);
  return isUnreviewed && reviewable(decision.findings).length > 0
    ? judge.check({ ...call, opinion: NOT_ASKED })
    : decision;
}

function needOf(judge: Judge, call: Call): Need {
  const decision = judge.check(call);
  const about = reviewable(decision.findings);
  if (decision.verdict === 'deny' || about.length === 0) return { type: 'settled' };
  try {
    const standing = standingOpinion(judge, call);
    if (standing) return { type: 'settled', opinion: standing };
  } catch (error) {
    return { type: 'settled', opinion: unreviewed(printable(messageOf(error))) };
  }
  // A person has answered for the Watcher. The objection is still made, so that their grant is spent.
  if (judge.check({ ...call, opinion: GRANTED }).verdict === 'allow') return { type: 'settled', opinion: GRANTED };

  const args = shownArgs(call, concealerForWatcher(judge, call));
  if (args === undefined) return { type: 'settled', opinion: unreviewed('it holds a secret that cannot be masked') };
  const text = JSON.stringify(args);
  if (text.length <= ARGUMENTS_LENGTH) return { type: 'review', decision, args };
  // A file's middle may go unread. A command's or a message's may not, or padding would hide anything.
  return about.every(({ access }) => access.type === 'file')
    ? { type: 'review', decision, args: abridge(text, ARGUMENTS_LENGTH) }
    : { type: 'settled', opinion: unreviewed(`its arguments are longer than ${ARGUMENTS_LENGTH} characters`) };
}
