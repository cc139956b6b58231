// What a screen has against a call. It is applied after the policy has spoken, so it can only tighten.

import type { Access } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import type { Permit } from '../core/permit.ts';
import type { GrantSet } from '../grants/grant-set.ts';
import type { Policy } from '../policy/policy.ts';
import type { Ruling, Stopped } from '../policy/ruling.ts';
import { type Finding, isAskedByDefault } from './decision.ts';
import type { Rulebook } from './rulebook.ts';

/** A call that the policy has not denied for good, with the policy's verdict on each access. */
export interface Screening {
  readonly call: Call;
  /** All that analysis found, with the guesses that have no finding unless they are denied. */
  readonly accesses: readonly Access[];
  readonly findings: readonly Finding[];
  readonly policy: Policy;
  readonly rulebook: Rulebook;
}

export interface Objection {
  /** `confirm` is lifted as a confirm rule is, by a grant that names `rule`. No grant lifts `deny`. */
  readonly verdict: 'confirm' | 'deny';
  readonly rule: `builtin:${string}`;
  /** A clause, in lower case and with no full stop. */
  readonly reason: string;
  /** A sentence that says what to do instead. */
  readonly advice?: string | undefined;
  /** Without any, it is about the whole call. A finding that the call does not have yet is added. */
  readonly about?: readonly Finding[] | undefined;
}

const NO_WAY = 'No grant lifts this; the user can do it themselves.';

/** Stands for the call itself: the grant that lifts an objection to it names the tool, whatever the arguments. */
function toolFinding({ tool }: Call): Finding {
  return {
    access: { type: 'tool', action: 'tool', names: [tool] },
    ruling: { verdict: 'allow', rule: 'builtin:no-access', scopes: [], permits: [] },
  };
}

export function withObjections(
  findings: readonly Finding[],
  objections: readonly Objection[],
  call: Call,
  grants: Pick<GrantSet, 'covering'>,
): readonly Finding[] {
  if (objections.length === 0) return findings;
  const whole = findings.length > 0 ? findings : [toolFinding(call)];
  const rulings = new Map(findings.map((finding) => [finding, finding.ruling]));
  for (const objection of objections) {
    // One denial stops the call, but a person who confirms it must see all of it.
    const byDefault = objection.verdict === 'deny' ? whole.slice(0, 1) : whole;
    for (const finding of objection.about?.length ? objection.about : byDefault)
      rulings.set(
        finding,
        tighten(rulings.get(finding) ?? finding.ruling, objection, grants.covering(finding.access, call)),
      );
  }
  return [...rulings].map(([finding, ruling]) => ({ ...finding, ruling }));
}

function tighten(ruling: Ruling, objection: Objection, permits: readonly Permit[]): Ruling {
  const { verdict, rule, advice } = objection;
  if (ruling.verdict === 'deny' && ruling.remedy.by === 'advice') return ruling;
  if (verdict === 'deny')
    return { verdict, rule, reason: objection.reason, remedy: { by: 'advice', advice: advice ?? NO_WAY } };

  const reason = advice ? `${objection.reason}. ${advice}` : objection.reason;
  const answer = permits.find(({ rules }) => rules.includes(rule));
  if (ruling.verdict !== 'allow') return answer ? ruling : alongside(ruling, rule, reason);
  if (answer === undefined)
    return { verdict, rule, reason, remedy: { by: 'grant', rules: [rule] }, objections: [reason] };
  return { ...ruling, rule: `grant:${answer.id}`, permits: [...ruling.permits, answer] };
}

/** The verdict stays, and one grant answers both. Only a stop by default gives its name up to the objection. */
function alongside(stop: Stopped, rule: string, reason: string): Stopped {
  const { remedy, verdict } = stop;
  return {
    verdict,
    rule: isAskedByDefault(stop) ? rule : stop.rule,
    reason: `${stop.reason.replace(/\.$/, '')}; also, ${reason}`,
    objections: [...(stop.objections ?? []), reason],
    remedy: remedy.by === 'grant' ? { by: 'grant', rules: [...new Set([...remedy.rules, rule])] } : remedy,
  };
}
