// Decides one call, with the help of the person at the client where that is needed and possible.
import type { Call } from '../../../core/call.ts';
import { messageOf } from '../../../core/errors.ts';
import { printable } from '../../../core/text.ts';
import { approve, type Reply, reject } from '../../../gate/approval/desk.ts';
import type { Decision } from '../../../gate/decision.ts';
import type { Gate } from '../../../gate/gate.ts';
import { stopWithReminder } from '../../../gate/pins/reminder.ts';
import { decideWithReview } from '../../../gate/review/decide.ts';
import { maskFor } from '../../../gate/secrets/known.ts';
import { stoppedBecause } from '../../../gate/stop-message.ts';
import type { PendingRequest } from '../../../grants/pending.ts';
import type { Answer } from '../shared/elicitation.ts';

/** What the agent is told instead of a result. Undefined if the call may go ahead. */
export async function stopFor(
  gate: Gate,
  call: Call,
  ask: (question: string) => Promise<Answer>,
): Promise<string | undefined> {
  const decision = await decideWithReview(gate, call);
  const { pending } = decision;
  const answer = pending ? await ask(questionFor(pending)) : 'unanswered';
  if (!pending || answer === 'unanswered') return messageFor(decision, gate);

  // Whoever sits at the client started this process, as at a terminal.
  const reply: Reply = { code: pending.code, by: { channel: call.channel, local: true }, via: 'prompt' };
  try {
    if (answer === 'rejected') reject(reply, gate);
    else approve(reply, {}, gate);
  } catch (error) {
    if (answer === 'approved') return stoppedBecause(maskFor(gate, call)(messageOf(error)));
  }
  return answer === 'rejected'
    ? stoppedBecause('the user rejected it.')
    : messageFor(await decideWithReview(gate, call), gate);
}

function messageFor(decision: Decision, gate: Gate): string | undefined {
  return decision.verdict === 'allow' ? undefined : stopWithReminder(gate, decision);
}

function questionFor({ code, call, accesses, reason, preview, rule }: PendingRequest): string {
  const lines = [`Hermes Guard [${code}]: allow ${call.tool}?`, ...accesses, reason ?? [], ...preview, `rule ${rule}`];
  return lines.flat().map(printable).join('\n');
}
