import { recentSessions } from '../audit/recent-sessions.ts';
import { GuardError } from '../core/errors.ts';
import { type Locations, localChannel } from '../core/locations.ts';
import { printable } from '../core/text.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import { type Draft, draftGrant, type GrantRequest } from '../grants/draft.ts';
import type { Grant } from '../grants/grant.ts';
import { GrantStore } from '../grants/store.ts';
import { watchPolicy } from '../policy/load.ts';
import { logGrant } from './call-record.ts';
import { grantWarnings } from './grant-warnings.ts';
import { Judge } from './judge.ts';

export interface Issued extends Draft {
  readonly warnings: readonly string[];
}

/** Validates, logs and stores a grant. */
export function issueGrant(request: GrantRequest, locations: Locations): Issued {
  const { grant, folders } = draftGrant(
    { ...request, channel: request.channel ?? [localChannel()] },
    locations.userHome,
  );
  const elsewhere = grant.channel?.filter((channel) => channel !== 'cli' && channel !== localChannel()) ?? [];
  if (grant.unclaimed && elsewhere.length > 0) throw sessionNeeded(elsewhere, locations);

  const policy = watchPolicy(locations).current;
  const warnings =
    policy instanceof FileProblems
      ? [`everything is denied until the policy is fixed:\n${policy.message}`]
      : grantWarnings(grant, policy, locations.userHome).map(printable);
  if (grant.lifetime === 'persistent' && request.sessionId)
    warnings.push('a persistent grant is for every session; --session-id is ignored');

  // Logged before it takes effect: no grant works without its line.
  new GrantStore(locations.grants).add(grant, () => logGrant(new Judge(locations), 'grant', grant));
  return { grant, folders, warnings };
}

export function revokeGrants(test: (grant: Grant) => boolean, locations: Locations, by?: string): Grant[] {
  const revoked = new GrantStore(locations.grants).remove(test);
  const judge = new Judge(locations);
  for (const grant of revoked) logGrant(judge, 'revoke', grant, { cause: 'guard revoke', by });
  return revoked;
}

/** On a shared channel, the first session to use an unclaimed grant could be anybody's. */
function sessionNeeded(channels: readonly string[], { log }: Locations): GuardError {
  const recent = recentSessions(log, channels).map(({ sessionId, channel, user, time }) =>
    printable(`  ${sessionId}  ${channel}${user ? `, sender ${user}` : ''}, last call ${time}`),
  );
  const headline = `a session grant on ${channels.join(', ')} needs --session-id; or use --lifetime once, or --lifetime persistent --ttl 1h`;
  return new GuardError(
    [
      printable(headline),
      recent.length > 0 ? 'Recent sessions:' : 'The log has no sessions there yet.',
      ...recent,
    ].join('\n'),
  );
}
