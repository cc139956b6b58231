// The two halves of a prompt in Hermes: what it asks, and what becomes of the answer.
import type { Call } from '../../core/call.ts';
import { messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { approve, reject } from '../../gate/approval/desk.ts';
import { mayAnswerPrompt, ownersOn } from '../../gate/approval/people.ts';
import type { Gate } from '../../gate/gate.ts';
import { stopWithReminder } from '../../gate/pins/reminder.ts';
import { maskFor } from '../../gate/secrets/known.ts';
import { stoppedBecause } from '../../gate/stop-message.ts';
import type { PendingRequest } from '../../grants/pending.ts';
import { enforcedOn, unconfinedWarning } from './confining.ts';
import type { Outcome, Prompt, Request, Ruling } from './wire.ts';

export function rulingOn(call: Call, gate: Gate): Ruling {
  const decision = gate.decide(call);
  const { verdict } = decision;
  if (verdict === 'allow') {
    const sandbox = enforcedOn(call, decision, gate);
    return sandbox ? { verdict, sandbox } : { verdict };
  }
  const pending = decision.pending && withWarning(decision.pending, unconfinedWarning(call, decision, gate));
  const message = stopWithReminder(gate, { ...decision, pending });
  if (!pending) return { verdict, message };
  // The request keeps the arguments masked.
  const holdsSecret = pending.call.args.command !== call.args.command;
  return { verdict, message, pending: { ...promptFor(pending, gate.owners), holdsSecret } };
}

function withWarning(pending: PendingRequest, warning: string | undefined): PendingRequest {
  return warning ? { ...pending, preview: [warning, ...pending.preview] } : pending;
}

function promptFor(
  { code, call, accesses, rule, reason, preview }: PendingRequest,
  owners: Gate['owners'],
): Omit<Prompt, 'holdsSecret'> {
  const notes = reason ? [reason, ...preview] : preview;
  return {
    code,
    prompt: printable([`Hermes Guard [${code}]: ${accesses.join('; ')}`, ...notes, `rule ${rule}`].join(' | ')),
    preview: printable(notes.join(' ')),
    ownersOnly: owners?.length !== 0,
    owners: ownersOn(call.channel, owners),
  };
}

export function answerPrompt({ code, choice, by }: Extract<Request, { op: 'answer' }>, gate: Gate): Outcome {
  const stopped = (why: string): Outcome => ({ approved: false, message: stoppedBecause(why) });
  if (!mayAnswerPrompt(by, gate.owners))
    return stopped(`only an owner's answer counts. An owner can send: /guard approve ${printable(code)}`);
  try {
    if (choice === 'deny') {
      reject({ code, by, via: 'prompt' }, gate);
      return stopped('the user rejected it.');
    }
    approve({ code, by, via: 'prompt' }, { lifetime: choice }, gate);
    return { approved: true, message: '' };
  } catch (error) {
    return stopped(choice === 'deny' ? 'the user rejected it.' : maskFor(gate, by)(messageOf(error)));
  }
}
