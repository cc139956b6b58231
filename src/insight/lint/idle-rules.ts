import type { Rule } from '../../policy/policy.ts';
import { covering, overruling } from '../shadows.ts';
import { type Flaw, type Subject, someOf } from './flaw.ts';
import { whyUnmatched } from './unmatched.ts';

/** Rules, or parts of them, that never decide anything. */
export function idleRules(subject: Subject): Flaw[] {
  const { policy, channels } = subject;
  const written = policy.parts.rules.filter(({ id }) => !id.endsWith('#except'));
  const redundant = new Set<Rule>();
  // From the end, so that of two equal rules only the later is reported.
  return written.toReversed().flatMap((rule): Flaw[] => {
    const unmatched = whyUnmatched(rule, subject);
    if (unmatched.length > 0) return unmatched.map((message) => ({ check: 'never-matches', rule, message }));

    const stricter = overruling(rule, channels, policy);
    if (stricter.length > 0) {
      const message = `all that it covers is decided first by ${someOf(stricter)}; remove it, or narrow the stricter rule`;
      return [{ check: 'shadowed', rule, message }];
    }

    const wider = covering(rule, channels, policy).find((other) => !redundant.has(other));
    // Its `except` is a denial of its own, which would go with it.
    if (wider === undefined || policy.parts.rules.some(({ id }) => id === `${rule.id}#except`)) return [];
    redundant.add(rule);
    return [
      {
        check: 'redundant',
        rule,
        message: `it is shadowed by ${wider.id}, which has the same effect and covers all that it does; remove it`,
      },
    ];
  });
}
