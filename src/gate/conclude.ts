import type { Call } from '../core/call.ts';
import type { Locations } from '../core/locations.ts';
import { isChannelName } from '../core/match/matcher-schema.ts';
import { printable } from '../core/text.ts';
import { type Decision, type Finding, isStopped, outranks, type StoppedFinding } from './decision.ts';
import { grantCommand, neededGrants } from './next-steps.ts';

/** Linux refuses an argument of 128 KB, and nobody reviews a tenth of that. */
const MAX_STEP_LENGTH = 16_000;
const MAX_OBJECTIONS = 5;
const TOO_LONG = 'The grant for this call would be too long to run; split the call up, or put its code in a file.';
const UNNAMEABLE = 'No grant can name this channel or sender; the user can add an allow rule.';

/** The decision on a call: its strictest finding, and what would let all of them through. */
export function conclude(findings: readonly Finding[], call: Call, locations: Locations): Decision {
  const allowed = { verdict: 'allow', advice: undefined, nextSteps: [], caller: call, findings } as const;
  const stops = findings.filter(isStopped);
  if (stops.length === 0) {
    const byGrant = findings.find(({ ruling }) => ruling.verdict === 'allow' && ruling.permits.length > 0);
    const rule = (byGrant ?? findings[0])?.ruling.rule;
    return {
      ...allowed,
      rule: rule ?? 'builtin:no-access',
      reason: rule ? 'every access is allowed' : 'it touches nothing',
    };
  }

  const decisive = stops.reduce((strictest, stop) => (outranks(stop, strictest) ? stop : strictest));
  const remedies = [decisive, ...stops].map(({ ruling }) => ruling.remedy);
  const advice =
    remedies.find((remedy) => remedy.by === 'advice')?.advice ?? (canBeNamed(call) ? undefined : UNNAMEABLE);
  const steps = advice === undefined ? neededGrants(stops, call).map((need) => grantCommand(need, locations)) : [];
  const isTooLong = steps.some((step) => step.length > MAX_STEP_LENGTH);
  return {
    verdict: decisive.ruling.verdict,
    rule: decisive.ruling.rule,
    reason: printable(reasonOf(decisive, stops)),
    advice: isTooLong ? TOO_LONG : advice && printable(advice),
    nextSteps: isTooLong ? [] : steps,
    caller: call,
    findings: [decisive, ...findings.filter((finding) => finding !== decisive)],
  };
}

/** The next steps answer every objection, so the reason names those to other accesses too. */
function reasonOf({ ruling: { reason } }: StoppedFinding, stops: readonly StoppedFinding[]): string {
  const others = [...new Set(stops.flatMap(({ ruling }) => ruling.objections ?? []))].filter(
    (each) => !reason.includes(each),
  );
  return [reason, ...others.slice(0, MAX_OBJECTIONS)].join('; also, ').replaceAll('.; also, ', '; also, ');
}

/** The decision, with a command that the agent can run instead. */
export function withRewritten(decision: Decision, rewritten: string | undefined): Decision {
  if (rewritten === undefined) return decision;
  return { ...decision, rewritten, advice: `This leaves the protected files out, and is allowed: ${rewritten}` };
}

/** In a grant, a star or a comma would stand for other callers too. */
function canBeNamed({ channel, user = '' }: Call): boolean {
  return isChannelName(channel) && !/[*,]/.test(user);
}
