import { appendToLog } from '../audit/log.ts';
import type { Call } from '../core/call.ts';
import { messageOf } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import { belongsToSession, type Grant } from '../grants/grant.ts';
import { GrantStore } from '../grants/store.ts';
import { type Decision, refusal } from './decision.ts';
import { Judge } from './judge.ts';
import { reportOf } from './report.ts';

/** Hermes is waiting, so a busy store is not waited on for long. */
const PATIENCE_MS = 3000;
const MAX_ATTEMPTS = 5;

/** Decides real calls: it uses up grants and writes the log. */
export class Gate extends Judge {
  readonly #store = new GrantStore(this.locations.grants, PATIENCE_MS);

  /** Never throws. A call whose grant cannot be spent, or that cannot be logged, is denied. */
  decide(call: Call): Decision {
    const decision = this.#settle(call);
    try {
      const { decision: verdict, rule, accesses } = reportOf(decision);
      const { channel, sessionId, user, tool, cwd } = call;
      appendToLog(this.locations.log, 'decision', {
        decision: verdict,
        rule,
        channel,
        session_id: sessionId,
        user,
        tool,
        cwd,
        accesses,
      });
      return decision;
    } catch (error) {
      const hasAccess = decision.verdict === 'allow' && decision.findings.length > 0;
      return hasAccess ? failure(call, 'log-failed', error) : decision;
    }
  }

  /** Ends the grants of a session that is over. */
  endSession(sessionId: string): void {
    const isOver = (grant: Grant): boolean => belongsToSession(grant, sessionId);
    const grants = this.grants.current;
    if (grants instanceof FileProblems || !grants.all.some(isOver)) return;
    for (const grant of this.#store.remove(isOver))
      appendToLog(this.locations.log, 'revoke', { cause: 'session ended', grant });
  }

  /** Another process may spend a grant between the check and the lock. The call is then judged afresh. */
  #settle(call: Call): Decision {
    try {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const decision = this.check(call);
        const ids = decision.verdict === 'allow' ? this.grantsToUse(decision.findings) : [];
        if (ids.length === 0 || this.#store.use(ids, call.sessionId)) return decision;
      }
      return failure(call, 'grants-busy', 'other calls keep taking the grants that this one needs');
    } catch (error) {
      return failure(call, 'grants-busy', error);
    }
  }
}

function failure(call: Call, name: string, error: unknown): Decision {
  return refusal(
    call,
    name,
    printable(messageOf(error)),
    'Try once more; if it fails again, the user has to fix that.',
  );
}
