import { isStricter } from '../core/access.ts';
import type { Policy, Rule } from '../policy/policy.ts';
import { rulingOn, samplesOf } from './samples.ts';

/** The stricter rules that between them decide all that this one covers on those channels. None if it has a say. */
export function overruling(rule: Rule, channels: readonly string[], policy: Policy): string[] {
  const winners = new Set<string>();
  if (rule.effect === 'deny') return [];
  for (const sample of samplesOf(rule.scope, channels, policy)) {
    const ruling = rulingOn(sample, policy);
    if (!isStricter(ruling.verdict, rule.effect)) return [];
    winners.add(ruling.rule);
  }
  return [...winners];
}

/** The other rules of the same effect that each cover all that this one does. */
export function covering(rule: Rule, channels: readonly string[], policy: Policy): Rule[] {
  let others: Rule[] | undefined;
  for (const { access, caller } of samplesOf(rule.scope, channels, policy)) {
    if (!rule.scope.matches(access, caller)) continue;
    others ??= policy.matching(rule.effect, access, caller);
    others = others.filter((other) => other !== rule && other.scope.matches(access, caller));
    if (others.length === 0) break;
  }
  return others ?? [];
}
