import type { AnswerEntry, DecisionEntry } from '../../audit/entry.ts';
import { readLog } from '../../audit/read.ts';
import { targetKey } from '../replay/logged-access.ts';
import { type CallEntry, callKey } from '../replay/past-call.ts';

/** A call that asked, however often. */
export interface Prompt {
  readonly entry: CallEntry;
  asked: number;
  approvals: number;
}

export interface Evidence {
  readonly prompts: readonly Prompt[];
  readonly denied: readonly CallEntry[];
  readonly rejected: readonly CallEntry[];
}

/** What was asked and how people answered: with an approval, or with a grant that then let the same call through. */
export function gatherEvidence(log: string): Evidence {
  const prompts = new Map<string, Prompt>();
  const [denied, rejected] = [new Map<string, CallEntry>(), new Map<string, CallEntry>()];
  const byCode = new Map<string, Prompt>();
  const unanswered = new Map<string, Prompt>();
  const countedGrants = new Set<string>();

  const onDecision = (entry: DecisionEntry): void => {
    if (entry.decision === 'deny') denied.set(callKey(entry), entry);
    if (entry.decision === 'confirm') {
      const prompt = prompts.get(callKey(entry)) ?? { entry, asked: 0, approvals: 0 };
      prompt.asked++;
      prompts.set(callKey(entry), prompt);
      unanswered.set(targetsOf(entry), prompt);
      if (entry.code) byCode.set(entry.code, prompt);
    }
    if (entry.decision !== 'allow' || !entry.rule.startsWith('grant:')) return;
    const [prompt, grant] = [unanswered.get(targetsOf(entry)), entry.rule.slice('grant:'.length)];
    unanswered.delete(targetsOf(entry));
    if (prompt && !countedGrants.has(grant)) prompt.approvals++;
    countedGrants.add(grant);
  };

  const onAnswer = (answer: AnswerEntry): void => {
    const prompt = byCode.get(answer.code);
    byCode.delete(answer.code);
    for (const grant of answer.grants ?? []) countedGrants.add(grant);
    if (answer.event === 'approve' && prompt) prompt.approvals++;
    if (answer.event !== 'reject') return;
    // The line that asked may have been rotated away.
    const entry = prompt?.entry ?? { ...answer, decision: 'confirm', channel: answer.channel ?? 'unknown', tool: '' };
    rejected.set(callKey(entry), entry);
  };

  for (const entry of readLog(log)) {
    if (entry.event === 'decision') onDecision(entry);
    else if (entry.event === 'approve' || entry.event === 'reject') onAnswer(entry);
  }
  return { prompts: [...prompts.values()], denied: [...denied.values()], rejected: [...rejected.values()] };
}

function targetsOf({ channel, user, accesses }: DecisionEntry): string {
  return JSON.stringify([channel, user, accesses.map(targetKey).sort()]);
}
