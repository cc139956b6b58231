import type { Access } from '../core/access.ts';
import type { Anchors } from '../core/anchors.ts';
import type { Caller } from '../core/call.ts';
import { describeMismatch } from '../core/match/mismatch.ts';
import { Scope } from '../core/match/scope.ts';
import { ScopeIndex } from '../core/match/scope-index.ts';
import type { Permit } from '../core/permit.ts';
import { expiryOf, type Grant, isEarly } from './grant.ts';

interface StoredPermit extends Permit {
  readonly grant: Grant;
  readonly expiry: number;
}

/** The store's grants at one moment, ready to be asked which cover an access. */
export class GrantSet {
  readonly #permits: readonly StoredPermit[];
  readonly #index: ScopeIndex<StoredPermit>;

  constructor(grants: readonly Grant[], anchors: Anchors) {
    this.#permits = grants.map((grant) => {
      const scope = new Scope(grant, grant.resolved ? 'literal' : 'allowance', anchors);
      return {
        id: grant.id,
        scope,
        rules: grant.rule ?? [],
        changesOnUse: costOfUse(grant) > 0,
        grant,
        expiry: expiryOf(grant),
      };
    });
    this.#index = new ScopeIndex(this.#permits);
  }

  get all(): Grant[] {
    return this.#permits.map(({ grant }) => grant);
  }

  /** The live grants that are not used up by one call. */
  lasting(caller: Caller): Permit[] {
    return this.#permits.filter(
      (permit) => permit.grant.lifetime !== 'once' && whyNotLive(permit, caller) === undefined,
    );
  }

  /** The live grants that cover the access: first those that cost nothing to use, then those for a whole tree. */
  covering(access: Access, caller: Caller): Permit[] {
    const matched = access.type === 'unknown' ? access.via : access;
    if (matched === undefined || this.#permits.length === 0) return [];
    const permits = this.#index.select(matched, (permit) => whyNot(permit, access, caller) === undefined);
    const leavesTreeOut = ({ scope }: Permit): number =>
      Number(access.type === 'file' && access.tree !== undefined && !scope.holdsBelow(access.path));
    return permits.sort((a, b) => costOfUse(a.grant) - costOfUse(b.grant) || leavesTreeOut(a) - leavesTreeOut(b));
  }

  /** Why each grant for this action does not cover the access. */
  misses(access: Access, caller: Caller): string[] {
    const action = access.type === 'unknown' ? 'execute' : access.action;
    const related = this.#permits.filter(({ scope }) => scope.actions.has(action));
    return related.flatMap((permit) => whyNot(permit, access, caller) ?? []);
  }
}

function costOfUse(grant: Grant): number {
  if (grant.lifetime === 'once') return 2;
  return grant.lifetime === 'session' && !grant.session_id ? 1 : 0;
}

function whyNotLive({ id, grant, expiry }: StoredPermit, caller: Caller): string | undefined {
  if (!(Date.now() < expiry)) return `${id} has expired`;
  if (expiry < Infinity && isEarly(grant)) return `${id} is dated in the future; check the clock`;
  if (grant.lifetime !== 'persistent' && grant.session_id && grant.session_id !== caller.sessionId) {
    return `${id} belongs to another session`;
  }
  if (grant.lifetime === 'session' && !grant.session_id && !grant.unclaimed) return `${id} has no session`;
  return undefined;
}

function whyNot(permit: StoredPermit, access: Access, caller: Caller): string | undefined {
  const { id, grant, scope } = permit;
  const lapse = whyNotLive(permit, caller);
  if (lapse !== undefined) return lapse;

  if (access.type === 'unknown') {
    // The value can change, so only a single use of the very same command is vouched for.
    const spellsItOut =
      grant.lifetime === 'once' && access.via && scope.namesCommand(access.via) && scope.matches(access.via, caller);
    return spellsItOut ? undefined : `${id} is not a once grant for this exact command`;
  }
  const mismatch = scope.mismatch(access, caller);
  return mismatch && describeMismatch(id, mismatch);
}
