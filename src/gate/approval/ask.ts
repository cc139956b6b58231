import type { Call } from '../../core/call.ts';
import { sha256 } from '../../core/digest.ts';
import { messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import type { Question } from '../../grants/pending.ts';
import { PendingStore } from '../../grants/pending-store.ts';
import { type Decision, isStopped, type StoppedFinding } from '../decision.ts';
import { describeFinding } from '../describe.ts';
import type { Judge } from '../judge.ts';
import { neededGrants } from '../next-steps.ts';
import { previewOf } from '../preview/preview.ts';
import type { Concealer } from '../secrets/conceal.ts';

const MAX_ACCESSES = 10;
const MAX_REASONS = 3;

export function canBeApproved({ verdict, nextSteps }: Decision): boolean {
  return verdict === 'confirm' && nextSteps.length > 0;
}

/** Never throws: a request that cannot be filed leaves the call stopped, with its grants as the way on. */
export function withPending(decision: Decision, call: Call, judge: Judge, concealer: Concealer): Decision {
  if (!canBeApproved(decision)) return decision;
  try {
    const question = questionOf(call, decision, judge, concealer);
    return { ...decision, pending: new PendingStore(judge.locations).add(question, call.args) };
  } catch (error) {
    return { ...decision, reason: `${decision.reason}\nIt has no code to approve: ${printable(messageOf(error))}` };
  }
}

export function questionOf(call: Call, decision: Decision, judge: Judge, concealer: Concealer): Question {
  const stops = decision.findings.filter(isStopped);
  const accesses = [...new Set(concealer.findings(stops).map(describeFinding))];
  const more = accesses.length - MAX_ACCESSES;
  // The exact grants spell out all that an approval would allow, where the lines above are cut short.
  const grants = neededGrants(stops, { ...call, oneShot: true }, true);
  const asked = JSON.stringify([call.tool, accesses, grants]);
  return {
    key: sha256(asked),
    call: { ...call, args: concealer.args(call, decision) },
    rule: decision.rule,
    reason: screensReason(stops, concealer),
    accesses: more > 0 ? [...accesses.slice(0, MAX_ACCESSES), `${more} more`] : accesses,
    preview: previewOf(call, decision, judge, concealer.text),
  };
}

function screensReason(stops: readonly StoppedFinding[], concealer: Concealer): string | undefined {
  const objected = stops.filter(
    ({ ruling: { remedy } }) => remedy.by === 'grant' && remedy.rules.some((rule) => rule.startsWith('builtin:')),
  );
  const reasons = [...new Set(objected.map(({ ruling }) => ruling.reason))].slice(0, MAX_REASONS);
  return printable(concealer.text(reasons.join('; '))) || undefined;
}
