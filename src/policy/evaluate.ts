import type { Question, Ruling } from './ruling.ts';
import * as steps from './steps.ts';

/** The order of evaluation. The first step that has something to say decides. */
export const ORDER = [
  { name: 'built-in denials', decide: steps.builtinDenials },
  { name: 'deny rules', decide: steps.denyRules },
  { name: 'guesses', decide: steps.guesses },
  { name: 'confirm rules', decide: steps.confirmRules },
  { name: 'private addresses', decide: steps.privateAddresses },
  { name: 'grants', decide: steps.grants },
  { name: 'unknown targets', decide: steps.unknownTargets },
  { name: 'allow rules', decide: steps.allowRules },
  { name: 'channel default', decide: steps.channelDefault },
  { name: 'global default', decide: steps.globalDefault },
] as const;

export function evaluate(question: Question): Ruling {
  for (const { decide } of ORDER) {
    const ruling = decide(question);
    if (ruling !== undefined) return ruling;
  }
  return steps.fallback(question);
}
