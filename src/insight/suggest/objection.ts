import { isStricter, type Verdict } from '../../core/access.ts';
import type { Finding } from '../../gate/decision.ts';
import type { Policy } from '../../policy/policy.ts';
import { type CallEntry, callText, type PastCall } from '../replay/past-call.ts';
import type { Evidence } from './evidence.ts';
import type { Trial } from './trial.ts';

/** Makes the check that says why a trial must not replace the policy in force, if it must not. */
export function objector(
  { denied, rejected }: Evidence,
  inForce: Trial,
  past: (entry: CallEntry) => PastCall,
): (trial: Trial) => string | undefined {
  const guard = (entry: CallEntry, verdict: Verdict, reason: string): ((policy: Policy) => string | undefined) => {
    const call = past(entry);
    // As it was logged, and as it would be today.
    const stops = (policy: Policy): number =>
      atLeast(verdict, call.logged(policy)) + atLeast(verdict, call.analysed(policy));
    const before = stops(inForce.policy);
    return (policy) => (before > 0 && stops(policy) < before ? `${reason}: ${callText(entry)}` : undefined);
  };
  const guards = [
    ...denied.map((entry) => guard(entry, 'deny', 'it would lift a denial')),
    // The policy may have come to ask about what it once denied.
    ...denied.map((entry) => guard(deniedPart(entry), 'confirm', 'it would lift a denial')),
    ...rejected.map((entry) => guard(entry, 'confirm', 'it would allow what was rejected')),
  ];

  return ({ policy, failures }) => {
    for (const check of guards) {
      const reason = check(policy);
      if (reason !== undefined) return reason;
    }
    const failure = failures.find((each, index) => each !== undefined && each !== inForce.failures[index]);
    return failure && `it would fail a test of the policy: ${failure}`;
  };
}

function atLeast(verdict: Verdict, findings: readonly Finding[] = []): number {
  return findings.filter(({ ruling }) => !isStricter(verdict, ruling.verdict)).length;
}

function deniedPart(entry: CallEntry): CallEntry {
  return { ...entry, shell: undefined, accesses: entry.accesses.filter(({ decision }) => decision === 'deny') };
}
