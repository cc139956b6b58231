import type { Decision } from '../../gate/decision.ts';
import { isApproved } from './approval.ts';
import { ANY_NAME, type Assessor } from './assessor.ts';
import { usesRemote } from './credentials.ts';
import { findingsOf } from './let-through.ts';

/** The kernel cannot tell one host from another, so this is all or nothing. */
export function mayUseNetwork(assessor: Assessor, decision: Decision | undefined): boolean {
  const { verdict } = assessor.rule({ type: 'network', action: 'network', host: ANY_NAME });
  const hasKnownHosts = assessor.allowances.some(({ actions, globs }) => actions.has('network') && !globs);
  if (verdict === 'allow' || (verdict === 'confirm' && hasKnownHosts)) return true;
  return findingsOf(decision).some(({ access, ruling }) => {
    if (access.type !== 'command') return access.action === 'network';
    if (access.kind === 'install' || access.kind === 'publish') return true;
    return usesRemote(access.command.words) && (verdict !== 'deny' || isApproved(ruling));
  });
}
