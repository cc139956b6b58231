import type { Access, FileAccess, Tree } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import type { ResolvedPath } from '../core/paths.ts';
import type { GrantSet } from '../grants/grant-set.ts';
import { evaluate } from '../policy/evaluate.ts';
import type { Policy } from '../policy/policy.ts';
import type { Question, Ruling } from '../policy/ruling.ts';
import { isPrivateHost } from '../screen/addresses.ts';
import { type Finding, isFinal, type StoppedFinding } from './decision.ts';
import { WalkBudget, WalkCutShort, walkTree } from './tree-walk.ts';
import { withhold } from './withhold.ts';

type Grants = Pick<GrantSet, 'covering'>;

/** A walk stops once it has this many denials to show. */
const ENOUGH_DENIALS = 50;

/** Judges the accesses of one call against the policy and the grants of one moment. */
export class Hearing {
  readonly #call: Call;
  readonly #policy: Policy;
  readonly #grants: Grants;
  readonly #budget = new WalkBudget();

  constructor(call: Call, policy: Policy, grants: Grants) {
    this.#call = call;
    this.#policy = policy;
    this.#grants = grants;
  }

  question(access: Access): Question {
    const permits = this.#grants.covering(access, this.#call);
    const isPrivateAddress = access.type === 'network' && isPrivateHost(access.host);
    return { access, caller: this.#call, policy: this.#policy, permits, isPrivateAddress };
  }

  /** A finding for each access that counts, and for each offender in a tree. */
  findings(accesses: readonly Access[]): Finding[] {
    const findings: Finding[] = [];
    let unreadable: { readonly read: StoppedFinding; readonly at: number } | undefined;
    for (const access of accesses) {
      if (access.type === 'file' && access.isQuoted) {
        const read = { ...access, denialsOnly: false };
        const ruling = evaluate(this.question(read));
        if (ruling.verdict !== 'allow') unreadable ??= { read: { access: read, ruling }, at: findings.length };
        continue;
      }
      const ruling = evaluate(this.question(access));
      if (!access.denialsOnly || ruling.verdict !== 'allow' || ruling.permits.length > 0)
        findings.push({ access, ruling });
      if (access.type !== 'file' || access.tree === undefined || isFinal(ruling)) continue;
      // Nothing in the tree could change the verdict on `rm -rf /`, and the walk would take seconds.
      if (access.via?.forbidden) continue;
      try {
        this.#judgeTree(access, access.tree, ruling, access.path, new Set(), findings);
      } catch (error) {
        if (!(error instanceof WalkCutShort)) throw error;
        const unseen: Access = {
          type: 'unknown',
          action: access.action,
          text: `${access.path.real}/**`,
          why: error.message,
          via: access.via,
        };
        if (!access.denialsOnly) findings.push({ access: unseen, ruling: evaluate(this.question(unseen)) });
      }
    }
    return unreadable ? withhold(findings, unreadable.at, unreadable.read, this.#call) : findings;
  }

  #judgeTree(
    access: FileAccess,
    tree: Tree,
    atTop: Ruling,
    within: ResolvedPath,
    visited: ReadonlySet<string>,
    findings: Finding[],
  ): void {
    const { path } = access;
    const restrictions = this.#policy.restrictions(access.action, this.#call.channel);
    // An allowance for a folder alone says nothing of what it holds.
    const everyFile = atTop.verdict === 'allow' && !atTop.scopes.every((scope) => scope.holdsBelow(path));
    if (this.#call.remote) {
      if (!everyFile && !restrictions.some((glob) => glob.mayMatchBelow(path.real, false))) return;
      throw new WalkCutShort('what it holds is on another machine');
    }
    const source = tree.from ?? path.real;
    if ((path.type !== 'folder' && tree.from === undefined) || visited.has(source)) return;
    // Only a loop is cut: by another link, the same folder may pass other filters.
    const entered = new Set([...visited, source]);

    let denials = 0;
    for (const reached of walkTree(access, tree, restrictions, everyFile, this.#budget)) {
      const ruling = evaluate(this.question(reached));
      // A grant that is used must be seen, so that it is spent.
      const isNews = ruling.verdict !== 'allow' || (ruling.permits.length > 0 && ruling.rule !== atTop.rule);
      if (isNews) findings.push({ access: reached, ruling, within });
      if (isFinal(ruling) && ++denials >= ENOUGH_DENIALS) return;
      if (reached.tree && !isFinal(ruling)) this.#judgeTree(reached, reached.tree, ruling, within, entered, findings);
    }
  }
}
