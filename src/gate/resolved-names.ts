// `screen: { resolve_names: true }`. A look-up tells the name's owner something, so it comes after everything else.
import type { NetworkAccess } from '../core/access.ts';
import { evaluate } from '../policy/evaluate.ts';
import { isAddress, isPrivateHost } from '../screen/addresses.ts';
import type { Resolver } from '../screen/resolver.ts';
import { type Finding, isStopped } from './decision.ts';
import type { Hearing } from './hearing.ts';
import type { Objection } from './objection.ts';

const MAX_NAMES = 32;

/** Judges again each name that leads to a private address. One that gives no answer gets an objection. */
export function lookUpNames(
  findings: readonly Finding[],
  hearing: Hearing,
  resolve: Resolver,
): [findings: readonly Finding[], objections: readonly Objection[]] {
  if (findings.some(isStopped)) return [findings, []];
  const names = [...new Set(findings.flatMap((finding) => uncheckedName(finding, hearing)?.host ?? []))];
  if (names.length === 0) return [findings, []];
  const answers = answersFor(names.slice(0, MAX_NAMES), resolve);

  const objections: Objection[] = [];
  const judged = findings.map((finding): Finding => {
    const access = uncheckedName(finding, hearing);
    if (access === undefined) return finding;
    const addresses = answers[names.indexOf(access.host)] ?? [];
    if (addresses.length === 0) {
      const reason = `${access.host} could not be looked up, so it may lead to a private address`;
      objections.push({ verdict: 'confirm', rule: 'builtin:unresolved-name', reason, about: [finding] });
    }
    const inside = addresses.find((address) => !isAddress(address) || isPrivateHost(address));
    if (inside === undefined) return finding;
    const ruling = evaluate({ ...hearing.question(access), isPrivateAddress: true });
    if (ruling.verdict !== 'allow')
      return {
        access,
        ruling: { ...ruling, reason: `it leads to the private address ${inside}, and no rule or grant names it` },
      };
    const earlier = finding.ruling.verdict === 'allow' ? finding.ruling.permits : [];
    return { access, ruling: { ...ruling, permits: [...earlier, ...ruling.permits] } };
  });
  return [judged, objections];
}

/** A name that an allow rule spells out may lead anywhere, and so may one whose grant the call is using. */
function uncheckedName({ access, ruling }: Finding, hearing: Hearing): NetworkAccess | undefined {
  if (access.type !== 'network' || isAddress(access.host) || ruling.verdict !== 'allow') return undefined;
  const { policy, caller } = hearing.question(access);
  const scopes = [...ruling.scopes, ...policy.matching('allow', access, caller).map(({ scope }) => scope)];
  return scopes.some((scope) => scope.namesHost(access.host)) ? undefined : access;
}

function answersFor(names: readonly string[], resolve: Resolver): ReturnType<Resolver> {
  try {
    return resolve(names);
  } catch {
    return [];
  }
}
