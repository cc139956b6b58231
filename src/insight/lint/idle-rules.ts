import { Anchors } from '../../core/anchors.ts';
import { Scope } from '../../core/match/scope.ts';
import type { Rule } from '../../policy/policy.ts';
import { covering, overruling } from '../shadows.ts';
import { type Flaw, type Subject, someOf } from './flaw.ts';
import { whyUnmatched } from './unmatched.ts';

const LISTS = ['path', 'command', 'host', 'tool'] as const;

/** Rules, or parts of them, that never decide anything. */
export function idleRules(subject: Subject): Flaw[] {
  const { policy, channels } = subject;
  const written = policy.parts.rules.filter(({ id }) => !id.endsWith('#except'));
  const redundant = new Set<Rule>();
  // From the end, so that of two equal rules only the later is reported.
  return written.toReversed().flatMap((rule): Flaw[] => {
    const unmatched = whyUnmatched(rule, subject);
    if (unmatched.length > 0) return unmatched.map((message) => ({ check: 'never-matches', rule, message }));

    const shadows = shadowsOn(rule, subject);
    if (shadows.length > 0) return shadows.map((message) => ({ check: 'shadowed', rule, message }));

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

/** On the whole rule or, failing that, on single entries of its lists. */
function shadowsOn(rule: Rule, { policy, channels, locations }: Subject): string[] {
  const shadow = (what: string, scope: Scope): string[] => {
    const stricter = overruling({ ...rule, scope }, channels, policy);
    return stricter.length === 0
      ? []
      : [`${what} is decided first by ${someOf(stricter)}; remove it, or narrow the stricter rule`];
  };
  const whole = shadow('all that it covers', rule.scope);
  if (whole.length > 0 || rule.effect === 'deny') return whole;

  const { matchers } = rule.scope;
  const [reading, anchors] = [
    rule.effect === 'allow' ? 'allowance' : 'denial',
    new Anchors(locations.userHome),
  ] as const;
  return LISTS.flatMap((key) => {
    const entries = matchers[key] ?? [];
    if (entries.length < 2) return [];
    return entries.flatMap((entry) =>
      shadow(`${key} "${entry}"`, new Scope({ ...matchers, [key]: [entry] }, reading, anchors)),
    );
  });
}
