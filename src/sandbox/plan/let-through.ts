import type { CommandAccess } from '../../core/access.ts';
import { baseName } from '../../core/match/command-pattern.ts';
import type { Decision, Finding } from '../../gate/decision.ts';

/** What a call that is let through really does, without what its scripts only might. */
export function findingsOf(decision: Decision | undefined): Finding[] {
  return decision?.verdict === 'deny' ? [] : (decision?.findings ?? []).filter(({ access }) => !access.denialsOnly);
}

export function commandsOf(decision: Decision | undefined): CommandAccess[] {
  return findingsOf(decision).flatMap(({ access }) => (access.type === 'command' ? [access] : []));
}

export function programOf({ command }: CommandAccess): string {
  return baseName(command.words[0] ?? '');
}
