import { exactCommand } from '../../core/match/command-pattern.ts';
import type { Prompt } from './evidence.ts';
import type { Allowance, Need } from './needs.ts';

export interface Approved {
  readonly prompt: Prompt;
  readonly needs: readonly Need[];
}

/** The rules that together would answer some approved prompts. */
export interface Proposal {
  readonly allowances: readonly Allowance[];
  readonly prompts: readonly Prompt[];
}

type Width = 'exact' | 'wider';

/** Two calls that resemble each other are too few to allow all that resemble them. */
const MIN_VARIANTS = 3;

/** First a pattern for each family whose calls keep differing. Then exact rules, in case a pattern is withheld. */
export function propose(approved: readonly Approved[], minApprovals: number): Proposal[] {
  const isRepeated = (group: readonly Approved[]): boolean => approvalsOf(promptsOf(group)) >= minApprovals;
  const families = groupBy(approved, 'wider').filter((family) => {
    const variants = groupBy(family, 'exact');
    return isRepeated(family) && variants.length >= MIN_VARIANTS && !variants.every(isRepeated);
  });
  const repeats = groupBy(approved, 'exact').filter(isRepeated);
  return [...proposalsFor(families, 'wider'), ...proposalsFor(repeats, 'exact')];
}

function proposalsFor(groups: readonly Approved[][], width: Width): Proposal[] {
  const proposals = groups.map((group) => {
    const needs = group.flatMap((each) => each.needs);
    return {
      allowances: grouped(needs, (need) => JSON.stringify(need[width])).map(narrowest),
      prompts: promptsOf(group),
    };
  });
  return proposals.sort((a, b) => approvalsOf(b.prompts) - approvalsOf(a.prompts));
}

export function approvalsOf(prompts: readonly Prompt[]): number {
  return prompts.reduce((sum, { approvals }) => sum + approvals, 0);
}

function promptsOf(group: readonly Approved[]): Prompt[] {
  return group.map(({ prompt }) => prompt);
}

function groupBy(approved: readonly Approved[], width: Width): Approved[][] {
  return grouped(approved, ({ needs }) => [...new Set(needs.map((need) => JSON.stringify(need[width])))].sort().join());
}

/** A pattern only where the needs differ, and with all the words that they share. */
function narrowest([first, ...others]: [Need, ...Need[]]): Allowance {
  if (others.every(({ exact }) => JSON.stringify(exact) === JSON.stringify(first.exact))) return first.exact;
  if (first.words === undefined) return first.wider;
  const differs = first.words.findIndex((word, index) => others.some(({ words }) => words?.[index] !== word));
  return { ...first.wider, command: `${exactCommand(differs < 0 ? first.words : first.words.slice(0, differs))} *` };
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return [...groups.values()];
}
