import type { Call } from '../core/call.ts';
import { messageOf } from '../core/errors.ts';
import type { Permit } from '../core/permit.ts';
import { printable } from '../core/text.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import { belongsToSession, type Grant } from '../grants/grant.ts';
import { PendingStore } from '../grants/pending-store.ts';
import { GrantStore } from '../grants/store.ts';
import { withPending } from './approval/ask.ts';
import { logDecision, logGrant } from './call-record.ts';
import { noteCall } from './checks/notes.ts';
import { type Decision, refusal } from './decision.ts';
import { Judge } from './judge.ts';
import { noteForWatcher } from './review/memory.ts';
import { checkReviewed, withOpinion } from './review/review.ts';
import { type Concealer, concealerFor } from './secrets/conceal.ts';
import { noteHosts } from './taint.ts';

/** Hermes is waiting, so a busy store is not waited on for long. */
const PATIENCE_MS = 3000;
const MAX_ATTEMPTS = 5;
const MAX_REMEMBERED_SEARCHES = 100;

/** The parts that keep a record of real calls, for their screens to go by. */
const NOTE_TAKERS: readonly ((gate: Gate, call: Call, decision: Decision) => void)[] = [
  noteHosts,
  noteCall,
  noteForWatcher,
];

/** Decides real calls: it uses up grants, files pending requests and writes the log. */
export class Gate extends Judge {
  readonly #store = new GrantStore(this.locations.grants, PATIENCE_MS);
  /** The grants that searches have used up, which must still count when their results come back. */
  readonly #spentOnSearches = new Map<string, readonly Permit[]>();

  /** Never throws. A call whose grant cannot be spent, or that cannot be logged, is denied. */
  decide(asked: Call): Decision {
    return this.underOnePolicy(() => this.#decide(withOpinion(this, asked)));
  }

  #decide(call: Call): Decision {
    const [decision, concealer] = this.#concealed(call, this.#noted(call, this.#settle(call)));
    try {
      logDecision(this.locations.log, call, decision, concealer);
      return decision;
    } catch (error) {
      const hasAccess = decision.verdict === 'allow' && decision.findings.length > 0;
      return hasAccess ? failure(call, 'log-failed', error) : decision;
    }
  }

  /** Which files the results of a search that `decide` has allowed may come from. */
  searchFilter(call: Call): (path: string) => boolean {
    return this.readFilter(call, this.#spentOnSearches.get(searchKey(call)));
  }

  /** Undefined while the policy is broken, and so cannot say. */
  get owners(): readonly string[] | undefined {
    return this.parts?.owners;
  }

  /** Ends the grants of a session that is over. Its requests stay, for a later session to gain by. */
  endSession(sessionId: string): void {
    const isOver = (grant: Grant): boolean => belongsToSession(grant, sessionId);
    const grants = this.grants.current;
    const hasAny = !(grants instanceof FileProblems) && grants.all.some(isOver);
    for (const grant of hasAny ? this.#store.remove(isOver) : [])
      logGrant(this, 'revoke', grant, { cause: 'session ended' });
    new PendingStore(this.locations).endSession(sessionId);
  }

  #noted(call: Call, decision: Decision): Decision {
    try {
      for (const note of NOTE_TAKERS) note(this, call, decision);
      return decision;
    } catch (error) {
      return decision.verdict === 'allow' ? failure(call, 'session-store', error) : decision;
    }
  }

  /** A stop is only shown, so it gets its pending request and loses its secrets. An allowance is acted on as it is. */
  #concealed(call: Call, decision: Decision): [Decision, Concealer | undefined] {
    try {
      const concealer = concealerFor(this, call, decision);
      if (decision.verdict === 'allow') return [decision, concealer];
      return [concealer.stop(withPending(decision, call, this, concealer)), concealer];
    } catch (error) {
      return [failure(call, 'masking-failed', error), undefined];
    }
  }

  #rememberSpent(call: Call, used: readonly Permit[]): void {
    if (this.#spentOnSearches.size >= MAX_REMEMBERED_SEARCHES) this.#spentOnSearches.clear();
    if (used.length > 0) this.#spentOnSearches.set(searchKey(call), used);
    else this.#spentOnSearches.delete(searchKey(call));
  }

  /** Another process may spend a grant between the check and the lock. The call is then judged afresh. */
  #settle(call: Call): Decision {
    try {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const decision = checkReviewed(this, call);
        const used = permitsToUse(decision);
        if (
          used.length > 0 &&
          !this.#store.use(
            used.map(({ id }) => id),
            call.sessionId,
          )
        )
          continue;
        if (call.tool === 'search_files') this.#rememberSpent(call, used);
        return decision;
      }
      return failure(call, 'grants-busy', 'other calls keep taking the grants that this one needs');
    } catch (error) {
      return failure(call, 'grants-busy', error);
    }
  }
}

/** The grants that letting the call through would spend or claim. */
function permitsToUse({ verdict, findings }: Decision): Permit[] {
  const permits = findings.flatMap(({ ruling }) =>
    verdict === 'allow' && ruling.verdict === 'allow' ? ruling.permits : [],
  );
  return [...new Set(permits.filter(({ changesOnUse }) => changesOnUse))];
}

function searchKey({ channel, sessionId, user, args }: Call): string {
  return JSON.stringify([channel, sessionId, user, args.path]);
}

function failure(call: Call, name: string, error: unknown): Decision {
  return refusal(
    call,
    name,
    printable(messageOf(error)),
    'Try once more; if it fails again, the user has to fix that.',
  );
}
