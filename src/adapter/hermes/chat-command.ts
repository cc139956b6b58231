// `/guard …`, typed in a chat or at Hermes's own terminal.
import { GuardError, messageOf } from '../../core/errors.ts';
import { clip, printable } from '../../core/text.ts';
import { approve, reject } from '../../gate/approval/desk.ts';
import { isOwner, nameOf, type Person } from '../../gate/approval/people.ts';
import type { Gate } from '../../gate/gate.ts';
import { revokeGrants } from '../../gate/grant-desk.ts';
import { describeGrant } from '../../grants/describe.ts';
import { type Grant, statusOf } from '../../grants/grant.ts';
import { describeRequest, type PendingRequest } from '../../grants/pending.ts';
import { PendingStore } from '../../grants/pending-store.ts';
import { readGrants } from '../../grants/read.ts';

const USAGE = 'Usage: /guard status | pending | approve CODE [once|session|always] | reject CODE | grants | revoke ID';
const MAX_LISTED = 10;

/** The reply. */
export function chatCommand(text: string, by: Person, gate: Gate): string {
  // Phones turn two hyphens into a dash.
  const words =
    text
      .toLowerCase()
      .replace(/(?:--|[–—])(?:lifetime|id)[=\s]/g, ' ')
      .match(/\S+/g) ?? [];
  try {
    return run(words, by, gate).join('\n');
  } catch (error) {
    return `Hermes Guard: ${messageOf(error)}`;
  }
}

function run([name = 'status', ...args]: readonly string[], by: Person, gate: Gate): string[] {
  if (['approve', 'reject', 'revoke'].includes(name) && !isOwner(by, gate.owners)) {
    throw new GuardError(
      `only an owner may ${name}, and ${printable(nameOf(by))} is not listed under "owners:" in a working policy.`,
    );
  }
  const [target, lifetime] = args;
  if (args.length > (name === 'approve' ? 2 : 1)) return [USAGE];
  if (name === 'status') return status(by, gate);
  if (name === 'pending') return listed(requestsFor(by, gate).map(describeRequest), 'No pending requests.');
  if (name === 'grants')
    return listed(
      grantsFor(by, gate).map((grant) => describeGrant(grant)),
      'No grants.',
    );
  if (target === undefined) return [USAGE];
  if (name === 'approve') {
    const { request, grants } = approve({ code: target, by, via: 'chat' }, { lifetime }, gate);
    return [
      `Approved ${request.code}. Ask the agent to try again.`,
      ...grants.flatMap((grant) => describeGrant(grant)),
    ];
  }
  if (name === 'reject') return [`Rejected ${reject({ code: target, by, via: 'chat' }, gate).code}.`];
  if (name !== 'revoke') return [USAGE];
  const revoked = revokeGrants(({ id }) => id.toLowerCase() === target, gate.locations, nameOf(by));
  if (revoked.length === 0) throw new GuardError(`there is no grant ${printable(clip(target, 40))}; see /guard grants`);
  return revoked.map(({ id }) => `Revoked ${printable(id)}.`);
}

function status(by: Person, gate: Gate): string[] {
  const you = `You are ${printable(nameOf(by))}, ${isOwner(by, gate.owners) ? 'an owner' : 'not an owner'}.`;
  // The faults quote the policy, which is not for a chat to read.
  if (gate.faults().length > 0) return ['Hermes Guard is on, but its files need attention: run "guard doctor".', you];
  const counts = `Pending requests: ${requestsFor(by, gate).length}. Grants: ${grantsFor(by, gate).length}.`;
  return ['Hermes Guard is on.', you, counts];
}

/** Anyone but an owner sees only their own. */
function requestsFor(by: Person, gate: Gate): PendingRequest[] {
  const requests = new PendingStore(gate.locations).list();
  if (isOwner(by, gate.owners)) return requests;
  return requests.filter(({ call }) => by.user && call.channel === by.channel && call.user === by.user);
}

function grantsFor(by: Person, gate: Gate): Grant[] {
  if (!isOwner(by, gate.owners) && gate.faults().length > 0) throw new GuardError('its files need attention.');
  const grants = readGrants(gate.locations.grants).filter((grant) => statusOf(grant, Date.now()) !== 'expired');
  if (isOwner(by, gate.owners)) return grants;
  return grants.filter(({ channel, user }) => by.user && channel?.includes(by.channel) && user?.includes(by.user));
}

function listed(entries: readonly string[][], none: string): string[] {
  const older = entries.length - MAX_LISTED;
  if (entries.length === 0) return [none];
  return [...entries.slice(-MAX_LISTED).flat(), ...(older > 0 ? [`${older} older; the guard command lists all.`] : [])];
}
