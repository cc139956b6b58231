// With `instructions: confirm`, a session that has read planted instructions asks before it sends anything anywhere new.
import * as v from 'valibot';
import type { Access } from '../core/access.ts';
import { isPublishing } from '../core/access.ts';
import type { Call, Caller } from '../core/call.ts';
import type { Planted } from '../screen/instructions/planted.ts';
import type { Decision, Finding } from './decision.ts';
import type { Objection, Screening } from './objection.ts';
import type { Rulebook } from './rulebook.ts';
import { type Section, SessionStore } from './session-store.ts';

const RULE = 'builtin:planted-instructions';
/** A host that is forgotten is merely new again. */
const MAX_HOSTS = 500;
const MAX_HOST_LENGTH = 253;

const TAINT: Section<{ isTainted: boolean; hosts: string[] }> = {
  name: 'taint',
  schema: v.object({ isTainted: v.boolean(), hosts: v.array(v.string()) }),
  initial: { isTainted: false, hosts: [] },
};

/** Records that a result in this session had findings. Throws if it cannot. */
export function noteInstructions(rulebook: Rulebook, caller: Caller, found: readonly Planted[]): void {
  if (found.length === 0 || rulebook.parts?.screen.instructions !== 'confirm') return;
  new SessionStore(rulebook.locations).update(caller, TAINT, (taint) =>
    taint.isTainted ? taint : { ...taint, isTainted: true },
  );
}

/** Records the hosts of a call that went through. */
export function noteHosts(rulebook: Rulebook, call: Call, { verdict, findings }: Decision): void {
  if (verdict !== 'allow' || rulebook.parts?.screen.instructions !== 'confirm') return;
  const hosts = findings.flatMap(({ access }) =>
    access.type === 'network' && access.host.length <= MAX_HOST_LENGTH ? access.host : [],
  );
  if (hosts.length === 0) return;
  new SessionStore(rulebook.locations).update(call, TAINT, (taint) =>
    hosts.every((host) => taint.hosts.includes(host))
      ? taint
      : { ...taint, hosts: [...new Set([...taint.hosts, ...hosts])].slice(-MAX_HOSTS) },
  );
}

export function screenTaint({ call, accesses, findings, rulebook }: Screening): Objection[] {
  if (!accesses.some((access) => isPublishing(access) || access.action === 'network')) return [];
  const { isTainted, hosts } = new SessionStore(rulebook.locations).read(call, TAINT);
  if (!isTainted) return [];
  // A host that a script only mentions has no finding yet.
  const findingFor = (access: Access): Finding =>
    findings.find((finding) => finding.access === access) ?? {
      access,
      ruling: { verdict: 'allow', rule: RULE, scopes: [], permits: [] },
    };
  return accesses.flatMap((access): Objection[] => {
    const isNewHost = access.type === 'network' && !hosts.includes(access.host);
    if (!isNewHost && !isPublishing(access)) return [];
    const what = isNewHost ? `it has not used ${access.host} before` : 'this call publishes';
    const reason = `this session has read text that may hold planted instructions, and ${what}`;
    return [{ verdict: 'confirm', rule: RULE, reason, about: [findingFor(access)] }];
  });
}
