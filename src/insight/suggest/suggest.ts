import { readFileSync } from 'node:fs';
import type { Locations } from '../../core/locations.ts';
import { isStopped } from '../../gate/decision.ts';
import { savePolicy } from '../../policy/edit.ts';
import type { Policy } from '../../policy/policy.ts';
import { loadPolicy } from '../policy-files.ts';
import { type CallEntry, callText, PastCall } from '../replay/past-call.ts';
import { gatherEvidence, type Prompt } from './evidence.ts';
import { type Allowance, needsOf } from './needs.ts';
import { objector } from './objection.ts';
import { type SuggestedRule, withRules } from './policy-text.ts';
import { type Approved, approvalsOf, propose } from './proposals.ts';
import { tryPolicy } from './trial.ts';

export interface Suggestion {
  readonly rules: readonly SuggestedRule[];
  readonly approvals: number;
  /** How many logged prompts these rules would have spared, on top of the suggestions before. */
  readonly saves: number;
  readonly prompts: readonly { readonly call: string; readonly channel: string; readonly count: number }[];
}

/** Repeated approvals for which no rule is offered. */
interface Withheld {
  readonly calls: readonly string[];
  readonly approvals: number;
  readonly reason: string;
}

export interface Suggestions {
  readonly suggestions: readonly Suggestion[];
  readonly withheld: readonly Withheld[];
  readonly applied: boolean;
}

export interface SuggestOptions {
  readonly minApprovals: number;
  readonly apply?: boolean | undefined;
}

/** Allow rules for what people keep approving. Each is tried on top of those before it, so they are safe together. */
export function suggest(locations: Locations, { minApprovals, apply }: SuggestOptions): Suggestions {
  const inForce = loadPolicy(locations);
  const original = readFileSync(locations.policy, 'utf8');
  const evidence = gatherEvidence(locations.log);
  const past = (entry: CallEntry): PastCall => new PastCall(entry, inForce, locations);
  const [suggestions, withheld]: [Suggestion[], Withheld[]] = [[], []];
  const withhold = (prompts: readonly Prompt[], reason: string): void => {
    const calls = [...new Set(prompts.map(({ entry }) => callText(entry)))];
    withheld.push({ calls, approvals: approvalsOf(prompts), reason });
  };

  const approved: Approved[] = [];
  for (const prompt of evidence.prompts.filter(({ approvals }) => approvals > 0)) {
    const needs = needsOf(past(prompt.entry), inForce, locations.userHome);
    if (typeof needs !== 'string') approved.push(...(needs.length > 0 ? [{ prompt, needs }] : []));
    else if (prompt.approvals >= minApprovals) withhold([prompt], needs);
  }

  const passes = ({ entry }: Prompt, policy: Policy): boolean =>
    past(entry).findings(policy)?.some(isStopped) === false;
  const open = new Set(evidence.prompts.filter((prompt) => !passes(prompt, inForce)));
  const objection = objector(evidence, tryPolicy(original, locations), past);

  let accepted: SuggestedRule[] = [];
  for (const { allowances, prompts } of propose(approved, minApprovals)) {
    if (!prompts.some((prompt) => open.has(prompt))) continue;
    const rules = newRules(allowances, accepted, inForce);
    const trial = tryPolicy(withRules(original, [...accepted, ...rules]), locations);
    const saved = [...open].filter((prompt) => passes(prompt, trial.policy));
    const helps = prompts.some((prompt) => saved.includes(prompt));
    const reason = helps ? objection(trial) : 'an allow rule would not stop it asking';
    if (reason !== undefined) {
      withhold(prompts, reason);
      continue;
    }
    accepted = [...accepted, ...rules];
    for (const prompt of saved) open.delete(prompt);
    suggestions.push({
      rules,
      approvals: approvalsOf(saved),
      saves: saved.reduce((sum, { asked }) => sum + asked, 0),
      prompts: saved.map(({ entry, asked }) => ({ call: callText(entry), channel: entry.channel, count: asked })),
    });
  }

  const applied = apply === true && accepted.length > 0;
  if (applied) savePolicy(locations.policy, original, withRules(original, accepted));
  return { suggestions, withheld, applied };
}

/** Those not yet accepted, each with an id that says what it is for. */
function newRules(
  allowances: readonly Allowance[],
  accepted: readonly SuggestedRule[],
  policy: Policy,
): SuggestedRule[] {
  const taken = new Set([...policy.parts.rules, ...accepted].map(({ id }) => id));
  const known = new Set(accepted.map(({ id, effect, ...allowance }) => JSON.stringify(allowance)));
  return allowances
    .filter((allowance) => !known.has(JSON.stringify(allowance)))
    .map((allowance) => {
      const { action, command, host, tool, path } = allowance;
      const subject = command ?? host ?? tool ?? `${action} ${path?.split('/').slice(-2).join(' ')}`;
      const stem = ['approved', ...(subject.toLowerCase().match(/[a-z0-9]{1,20}/g) ?? []).slice(0, 4)].join('-');
      let id = stem;
      for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
      taken.add(id);
      return { id, effect: 'allow', ...allowance };
    });
}
