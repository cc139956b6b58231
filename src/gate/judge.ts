import { analyse } from '../analysis/analyse.ts';
import { MalformedCall } from '../analysis/malformed.ts';
import type { Access } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import { messageOf } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import type { Permit } from '../core/permit.ts';
import { printable } from '../core/text.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import type { GrantSet } from '../grants/grant-set.ts';
import { explain, type TraceStep } from '../policy/explain.ts';
import type { Policy } from '../policy/policy.ts';
import { type Resolver, systemResolver } from '../screen/resolver.ts';
import { conclude, withRewritten } from './conclude.ts';
import { type Decision, type Finding, isFinal, isStopped, refusal } from './decision.ts';
import { Hearing } from './hearing.ts';
import { withObjections } from './objection.ts';
import { lookUpNames } from './resolved-names.ts';
import { rewriteSearch } from './rewrite.ts';
import { Rulebook, type RulebookOptions } from './rulebook.ts';
import { objectionsTo } from './screens.ts';

export interface JudgeOptions extends RulebookOptions {
  /** Used only where the policy has `resolve_names`. */
  readonly resolve?: Resolver | undefined;
}

/** What one call is judged by. */
interface Basis {
  readonly policy: Policy;
  readonly grants: GrantSet;
  readonly hearing: Hearing;
}

/** Decides calls without changing anything: no log line, no grant used up. */
export class Judge extends Rulebook {
  readonly #resolve: Resolver;

  constructor(locations: Locations, options: JudgeOptions = {}) {
    super(locations, options);
    this.#resolve = options.resolve ?? systemResolver;
  }

  /** All the steps of `work` go by the same policy, and share one look at its files. The grants stay live. */
  underOnePolicy<Result>(work: () => Result): Result {
    return this.policy.hold(work);
  }

  /** Never throws: whatever goes wrong ends in a denial. */
  check(call: Call): Decision {
    return this.underOnePolicy(() => {
      try {
        return this.#check(call);
      } catch (error) {
        return unjudged(call, error);
      }
    });
  }

  #check(call: Call): Decision {
    const policy = this.policy.current;
    const taught = policy instanceof FileProblems ? undefined : policy.parts;
    const accesses = analyse(call, this.locations, taught);
    const grants = this.grants.current;
    const isBroken = policy instanceof FileProblems || grants instanceof FileProblems;
    if (isBroken && accesses.length === 0) return conclude([], call, this.locations);
    if (policy instanceof FileProblems) return broken(call, 'policy', policy);
    if (grants instanceof FileProblems) return broken(call, 'grants', grants);

    const basis = { policy, grants, hearing: new Hearing(call, policy, grants) };
    const decision = conclude(this.#hear(call, accesses, basis), call, this.locations);
    return decision.verdict === 'deny' ? this.#withNarrowerSearch(decision, call, basis) : decision;
  }

  /** The policy speaks first. Then come the screens and the look-up of names, which can only tighten. */
  #hear(call: Call, accesses: readonly Access[], { policy, grants, hearing }: Basis): readonly Finding[] {
    const findings = hearing.findings(accesses);
    if (findings.some(({ ruling }) => ruling.verdict === 'deny' && isFinal(ruling))) return findings;
    const objections = objectionsTo({ call, accesses, findings, policy, rulebook: this });
    const screened = withObjections(findings, objections, call, grants);
    if (!policy.parts.screen.resolveNames) return screened;
    return withObjections(...lookUpNames(screened, hearing, this.#resolve), call, grants);
  }

  #withNarrowerSearch(denial: Decision, call: Call, basis: Basis): Decision {
    const { command } = call.args;
    if (typeof command !== 'string') return denial;
    const judge = (line: string): readonly Finding[] => {
      const rewritten = { ...call, args: { ...call.args, command: line } };
      return this.#hear(rewritten, analyse(rewritten, this.locations, basis.policy.parts), basis);
    };
    return withRewritten(denial, rewriteSearch(command, denial.findings, basis.hearing, judge));
  }

  /** For filtering the results of a call. Of the `once` grants, only those that it has `spent` count. */
  readFilter(call: Call, spent: readonly Permit[] = []): (path: string) => boolean {
    const [policy, grants] = [this.policy.current, this.grants.current];
    if (policy instanceof FileProblems || grants instanceof FileProblems) return () => false;
    const hearing = new Hearing(call, policy, {
      covering: (access) => [
        ...grants.covering(access, call).filter(({ changesOnUse }) => !changesOnUse),
        ...spent.filter(({ scope }) => scope.matches(access, call)),
      ],
    });
    return (path) => {
      try {
        return !hearing
          .findings(analyse({ ...call, tool: 'read_file', args: { path } }, this.locations))
          .some(isStopped);
      } catch {
        return false;
      }
    };
  }

  /** Why each step did or did not decide one finding of a call. */
  explain(call: Call, { access, ruling }: Finding): TraceStep[] {
    const [policy, grants] = [this.policy.current, this.grants.current];
    if (policy instanceof FileProblems || grants instanceof FileProblems) return [];
    return explain(new Hearing(call, policy, grants).question(access), grants.misses(access, call), ruling);
  }
}

function broken(call: Call, what: 'policy' | 'grants', problems: FileProblems): Decision {
  const reason = `there are errors in the ${what}:\n${problems.message}`;
  return refusal(call, `broken-${what}`, reason, 'Everything is denied until the user has fixed that.');
}

function unjudged(call: Call, error: unknown): Decision {
  const reason = printable(messageOf(error));
  if (error instanceof MalformedCall)
    return refusal(call, 'malformed-call', reason, 'Correct the call and send it again.');
  const advice = 'If this keeps happening, the user can run "guard doctor".';
  return refusal(call, 'error', `Guard could not judge it: ${reason}`, advice);
}
