import { withEntries } from '../../policy/edit.ts';
import type { Allowance } from './needs.ts';

export interface SuggestedRule extends Allowance {
  readonly id: string;
  readonly effect: 'allow';
}

export function withRules(text: string, rules: readonly SuggestedRule[]): string {
  return withEntries(text, 'rules', rules);
}
