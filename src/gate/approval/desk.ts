// Every answer to a pending request passes here, from the command line, a prompt or a chat.
import * as v from 'valibot';
import { appendToLog } from '../../audit/log.ts';
import type { Call } from '../../core/call.ts';
import { GuardError } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { ConsentStore } from '../../grants/consent-store.ts';
import { draftGrant, type GrantRequest } from '../../grants/draft.ts';
import { type Grant, lifetime as lifetimeSchema } from '../../grants/grant.ts';
import { describeRequest, isSameQuestion, type PendingRequest } from '../../grants/pending.ts';
import { PendingStore } from '../../grants/pending-store.ts';
import { GrantStore } from '../../grants/store.ts';
import { callRecord, logGrant } from '../call-record.ts';
import { type Decision, isStopped } from '../decision.ts';
import type { Judge } from '../judge.ts';
import { neededGrants, usualLifetime } from '../next-steps.ts';
import { reportOf } from '../report.ts';
import { concealerFor } from '../secrets/conceal.ts';
import { canBeApproved, questionOf } from './ask.ts';
import { nameOf, type Person } from './people.ts';

/** The caller has made sure that this person may answer. */
export interface Reply {
  readonly code: string;
  readonly by: Person;
  readonly via: 'cli' | 'prompt' | 'chat';
}

export interface Terms {
  /** `once` unless given. `always` means `persistent`. */
  readonly lifetime?: string | undefined;
  readonly ttl?: string | undefined;
}

export interface Approval {
  readonly request: PendingRequest;
  /** Empty if the call is allowed already, or the request is for a single use. */
  readonly grants: readonly Grant[];
}

type Lifetime = Grant['lifetime'];

const PATIENCE_MS = 3000;
/** A single use that is never made must not lie in wait. */
const ONCE_TTL = '1h';

/** Judges and measures the call again, and issues its grants if it is still what the person was shown. */
export function approve(reply: Reply, terms: Terms, judge: Judge): Approval {
  const { locations } = judge;
  const lifetime = lifetimeOf(terms);
  const store = new PendingStore(locations);
  const request = store.get(reply.code);
  if (request.single_use) return consentTo(request, reply, terms, judge);
  const call = store.callOf(request);
  const decision = judge.check(call);
  if (decision.verdict === 'allow') return store.settle(reply.code, () => ({ request, grants: [] }));
  const concealer = concealerFor(judge, call, decision);
  if (!canBeApproved(decision)) {
    const { rule, reason } = reportOf(concealer.stop(decision));
    const state = decision.verdict === 'deny' ? 'is now denied' : 'can no longer be granted';
    throw new GuardError(`${request.code} was not approved: the call ${state} (${printable(rule)}): ${reason}`);
  }

  const question = questionOf(call, decision, judge, concealer);
  if (!isSameQuestion(question, request)) {
    store.settle(reply.code, () => undefined);
    const headline = `${request.code} was not approved: what the call would do has changed. This request replaces it:`;
    throw new GuardError([headline, ...describeRequest(store.add(question, call.args))].join('\n'));
  }

  const grants = grantsFor(call, decision, lifetime).map(
    (each) => draftGrant({ ...each, ttl: terms.ttl ?? each.ttl }, locations.userHome).grant,
  );
  // Logged before they take effect: no grant works without its line.
  const announce = (): void => {
    const ids = grants.map(({ id }) => id);
    appendToLog(locations.log, 'approve', { ...logged(reply, request, decision, judge), lifetime, grants: ids });
    for (const grant of grants) logGrant(judge, 'grant', grant, { by: nameOf(reply.by) }, concealer);
  };
  store.settle(reply.code, () => new GrantStore(locations.grants, PATIENCE_MS).add(grants, announce));
  return { request, grants };
}

export function reject(reply: Reply, judge: Judge): PendingRequest {
  const store = new PendingStore(judge.locations);
  const request = store.get(reply.code);
  const decision = request.single_use ? undefined : judge.check(store.callOf(request));
  const fields = logged(reply, request, decision, judge);
  store.settle(reply.code, () => appendToLog(judge.locations.log, 'reject', fields));
  return request;
}

/** The server that asked measures the target again when the call is repeated. */
function consentTo(request: PendingRequest, reply: Reply, terms: Terms, judge: Judge): Approval {
  const { code, key } = request;
  if (lifetimeOf(terms) !== 'once' || terms.ttl !== undefined)
    throw new GuardError(`${code} needs approval on every call; approve it without a lifetime or a time limit`);
  new PendingStore(judge.locations).settle(code, () => {
    appendToLog(judge.locations.log, 'approve', { ...logged(reply, request, undefined, judge), lifetime: 'once' });
    new ConsentStore(judge.locations).give(key, { code, by: nameOf(reply.by) });
  });
  return { request, grants: [] };
}

function lifetimeOf({ lifetime = 'once' }: Terms): Lifetime {
  const result = v.safeParse(lifetimeSchema, lifetime.replace(/^always$/i, 'persistent'));
  if (!result.success) throw new GuardError(printable(result.issues[0].message));
  return result.output;
}

/** The suggested grants, for the lifetime chosen. One for an unknown target stays `once`, as no other would match. */
function grantsFor(call: Call, { findings }: Decision, lifetime: Lifetime): GrantRequest[] {
  const { sessionId, ttl = ONCE_TTL } = usualLifetime(call);
  return neededGrants(findings.filter(isStopped), call, lifetime === 'once').map((need) => {
    if (lifetime === 'once' || need.lifetime === 'once') return { ...need, lifetime: 'once', sessionId, ttl };
    return lifetime === 'session' ? need : { ...need, lifetime, ttl: undefined };
  });
}

function logged({ by, via }: Reply, request: PendingRequest, decision: Decision | undefined, judge: Judge): object {
  const { code, rule, call } = request;
  const { channel, sessionId, tool } = call;
  const record = decision
    ? callRecord(call, decision, concealerFor(judge, call, decision))
    : { channel, session_id: sessionId, tool, accesses: [] };
  return { code, by: nameOf(by), via, rule, ...record };
}
