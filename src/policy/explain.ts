import type { Verdict } from '../core/access.ts';
import { describeMismatch } from '../core/match/mismatch.ts';
import { evaluate, ORDER } from './evaluate.ts';
import type { Question, Ruling } from './ruling.ts';

export interface TraceStep {
  readonly step: string;
  readonly decided: boolean;
  readonly why: string;
}

type StepName = (typeof ORDER)[number]['name'];

const MAX_NEAR_MISSES = 4;

/** Each step up to the one that decided, and why it did or did not. Steps that cannot apply are left out. */
export function explain(question: Question, grantMisses: readonly string[], final: Ruling): TraceStep[] {
  const trace: TraceStep[] = [];
  const decidedBy = (step: string): TraceStep[] => {
    const ruling = evaluate(question);
    const last = { step, decided: true, why: describe(ruling) };
    const isTightened = final.verdict !== 'allow' && describe(final) !== last.why;
    if (!isTightened) return [...trace, last];
    return [...trace, { ...last, decided: false }, { step: 'screens', decided: true, why: describe(final) }];
  };
  for (const { name, decide } of ORDER) {
    if (decide(question)) return decidedBy(name);
    const why = whyNot(name, question, grantMisses);
    if (why !== undefined) trace.push({ step: name, decided: false, why });
  }
  return decidedBy('fallback');
}

function describe(ruling: Ruling): string {
  return `${ruling.verdict} by ${ruling.rule}${ruling.verdict === 'allow' ? '' : `: ${ruling.reason}`}`;
}

function whyNot(step: StepName, question: Question, grantMisses: readonly string[]): string | undefined {
  const { access, caller } = question;
  switch (step) {
    case 'built-in denials':
      return 'none matches';
    case 'deny rules':
      return noneMatches(nearMisses('deny', question));
    case 'confirm rules':
      return noneMatches(nearMisses('confirm', question));
    case 'allow rules':
      return noneMatches(nearMisses('allow', question));
    case 'grants':
      return noneMatches(grantMisses);
    case 'private addresses':
      if (access.type !== 'network') return undefined;
      return question.isPrivateAddress ? 'the address is named, or the check is off' : 'the address is not private';
    case 'channel default':
      return `${caller.channel} has none for ${access.action}`;
    case 'global default':
      return `there is none for ${access.action}`;
    case 'guesses':
    case 'unknown targets':
      return undefined;
  }
}

function nearMisses(effect: Verdict, { access, caller, policy }: Question): string[] {
  return policy.parts.rules.flatMap((rule) => {
    const mismatch = rule.effect === effect ? rule.scope.mismatch(access, caller) : undefined;
    return mismatch === undefined || mismatch === 'action' ? [] : [describeMismatch(rule.id, mismatch)];
  });
}

function noneMatches(misses: readonly string[]): string {
  const more = misses.length > MAX_NEAR_MISSES ? [`${misses.length - MAX_NEAR_MISSES} more`] : [];
  return misses.length === 0
    ? 'none matches'
    : `none matches (${[...misses.slice(0, MAX_NEAR_MISSES), ...more].join('; ')})`;
}
