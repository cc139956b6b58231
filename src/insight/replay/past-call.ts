import { analyse } from '../../analysis/analyse.ts';
import type { DecisionEntry } from '../../audit/entry.ts';
import { type Access, isStricter, type Verdict } from '../../core/access.ts';
import { Anchors } from '../../core/anchors.ts';
import type { Call } from '../../core/call.ts';
import type { Locations } from '../../core/locations.ts';
import { Scope } from '../../core/match/scope.ts';
import { isWithin } from '../../core/paths.ts';
import type { Permit } from '../../core/permit.ts';
import { conclude } from '../../gate/conclude.ts';
import type { Finding } from '../../gate/decision.ts';
import { describeAccess } from '../../gate/describe.ts';
import { Hearing } from '../../gate/hearing.ts';
import { MAX_ACCESSES } from '../../gate/report.ts';
import type { Policy } from '../../policy/policy.ts';
import { accessOf, isScreened, isShortened, isStandIn } from './logged-access.ts';

export type CallEntry = Pick<DecisionEntry, 'decision' | 'channel' | 'user' | 'tool' | 'cwd' | 'accesses' | 'shell'>;

export interface Outcome {
  readonly verdict: Verdict;
  readonly rule: string;
}

/** No policy has a say in these. */
const BUILT_IN = /^builtin:(?!private-address$)/;

/** A logged call that can be heard again, with the grants that it had at the time and no others. */
export class PastCall {
  readonly entry: CallEntry;
  readonly #locations: Locations;
  readonly #inForce: Policy;
  readonly #call: Call;

  constructor(entry: CallEntry, inForce: Policy, locations: Locations) {
    const { tool, channel, user, cwd, shell } = entry;
    const args = { command: shell?.command, workdir: shell?.workdir };
    this.entry = entry;
    this.#inForce = inForce;
    this.#locations = locations;
    this.#call = {
      tool,
      args,
      channel,
      user,
      cwd,
      otherCwds: shell?.other_cwds,
      home: shell?.home,
      remote: shell?.remote,
      hasUgrep: shell?.ugrep,
    };
  }

  /** What `policy` would have decided. Undefined when the log holds too little to say. */
  under(policy: Policy): Outcome | undefined {
    const { decision, accesses } = this.entry;
    const builtIn = accesses.find((access) => access.decision === 'deny' && BUILT_IN.test(access.rule));
    if (builtIn) return { verdict: 'deny', rule: builtIn.rule };
    if (accesses.length === 0 && decision !== 'allow') return undefined;

    const [today, tried] = [this.#conclude(this.analysed(this.#inForce)), this.#conclude(this.analysed(policy))];
    if (today?.verdict === decision) return tried;
    // The files or the policy in force have changed since, so the accesses of the time are the better witness.
    const isNewlyStopped = today && tried && [today.verdict, decision].every((was) => isStricter(tried.verdict, was));
    if (isNewlyStopped) return tried;
    const isDoubtful = accesses.some(isShortened) && this.#conclude(this.logged(this.#inForce))?.verdict !== decision;
    return isDoubtful || accesses.length >= MAX_ACCESSES ? undefined : this.#conclude(this.logged(policy));
  }

  /** What `policy` would find if the call were made today. */
  findings(policy: Policy): Finding[] | undefined {
    return this.analysed(policy) ?? this.logged(policy);
  }

  /** The findings from analysing the command line again, against today's files. */
  analysed(policy: Policy): Finding[] | undefined {
    return this.entry.shell && this.#hear(policy, () => analyse(this.#call, this.#locations, policy.parts));
  }

  /** The findings on the accesses that the log lists. */
  logged(policy: Policy): Finding[] | undefined {
    return this.#hear(policy, () => this.entry.accesses.filter((each) => !isStandIn(each)).map(accessOf));
  }

  #hear(policy: Policy, accesses: () => Access[]): Finding[] | undefined {
    try {
      const granted = this.entry.accesses.filter(({ rule }) => rule.startsWith('grant:')).map(accessOf);
      const covering = (access: Access): Permit[] =>
        granted.some((each) => covers(each, access)) ? [this.#permitFor(access)] : [];
      return new Hearing(this.#call, policy, { covering }).findings(accesses());
    } catch {
      // Every caller takes this as "cannot be replayed".
      return undefined;
    }
  }

  /** The grant answered the confirm rules in force, and cannot have named one that is new. */
  #permitFor(access: Access): Permit {
    const matchers = { action: [access.action], host: access.type === 'network' ? [access.host] : undefined };
    const scope = new Scope(matchers, 'literal', new Anchors(this.#locations.userHome));
    const rules = this.#inForce.matching('confirm', access, this.#call).map(({ id }) => id);
    return { id: 'of-the-time', scope, rules, changesOnUse: false };
  }

  #conclude(findings: Finding[] | undefined): Outcome | undefined {
    if (findings === undefined) return undefined;
    const { verdict, rule } = conclude(findings, this.#call, this.#locations);
    const screened = this.entry.accesses.find(isScreened);
    return verdict === 'allow' && screened ? { verdict: 'confirm', rule: screened.rule } : { verdict, rule };
  }
}

function covers(granted: Access, access: Access): boolean {
  if (granted.type === 'file' && access.type === 'file')
    return granted.action === access.action && isWithin(access.path.real, granted.path.real);
  const withoutNote = (each: Access): Access => (each.type === 'command' ? { ...each, note: undefined } : each);
  return describeAccess(withoutNote(granted)) === describeAccess(withoutNote(access));
}

/** The same for calls that any policy would decide alike. */
export function callKey({ decision, channel, user, tool, cwd, accesses, shell }: CallEntry): string {
  return JSON.stringify([decision, channel, user, tool, cwd, accesses, shell]);
}

/** The command line, or else what decided the call. */
export function callText({ tool, shell, accesses: [first] }: CallEntry): string {
  const target = first?.command ?? first?.path ?? first?.host ?? first?.unknown;
  return shell?.command ?? (target === undefined ? tool : `${tool}: ${target}`);
}
