import type { Policy } from '../policy/policy.ts';
import { isAddress } from '../screen/addresses.ts';
import { type Originals, originalsAmong, whyMisleading } from '../screen/lookalikes.ts';
import type { Finding } from './decision.ts';
import type { Objection, Screening } from './objection.ts';

const known = new WeakMap<Policy, Originals>();

/** A host that an allow rule spells out is one that the user means. */
export function lookalikeObjections({ call, accesses, findings, policy }: Screening): Objection[] {
  // What follows a quoted file may come from it, and the caller may have no right to see that.
  const quotedAt = accesses.findIndex((access) => access.type === 'file' && access.isQuoted);
  const guesses = (quotedAt < 0 ? accesses : accesses.slice(0, quotedAt))
    .filter(
      (access) =>
        access.type === 'network' && access.denialsOnly && !findings.some((finding) => finding.access === access),
    )
    .map(
      (access): Finding => ({
        access,
        ruling: { verdict: 'allow', rule: 'builtin:not-denied', scopes: [], permits: [] },
      }),
    );
  return [...findings, ...guesses].flatMap((finding): Objection[] => {
    const { access } = finding;
    if (access.type !== 'network' || isAddress(access.host)) return [];
    const reason = whyMisleading(access.host, originalsOf(policy));
    if (!reason || policy.matching('allow', access, call).some(({ scope }) => scope.namesHost(access.host))) return [];
    return [{ verdict: 'confirm', rule: 'builtin:lookalike-host', reason, about: [finding] }];
  });
}

function originalsOf(policy: Policy): Originals {
  const originals = known.get(policy) ?? originalsAmong(allowedDomains(policy));
  known.set(policy, originals);
  return originals;
}

function allowedDomains({ parts }: Policy): string[] {
  return parts.rules
    .flatMap(({ effect, scope }) => (effect === 'allow' ? (scope.matchers.host ?? []) : []))
    .map((pattern) => pattern.replace(/^\*\./, ''))
    .filter((host) => host.includes('.') && !host.includes('*') && !isAddress(host));
}
