import { printable } from '../core/text.ts';
import { expiryOf, type Grant, statusOf } from './grant.ts';

const MATCHERS = ['command', 'kind', 'path', 'host', 'tool', 'user', 'rule'] as const;

/** A grant for people to read. `emphasise` is applied to its id. */
export function describeGrant(grant: Grant, emphasise = (id: string): string => id): string[] {
  const heading = `${grant.action.join(', ')} on ${grant.channel?.join(', ') ?? 'every channel'}`;
  const details = MATCHERS.flatMap((key) => grant[key]?.map((value) => `  ${`${key}:`.padEnd(10)}${value}`) ?? []);
  return [
    `${emphasise(printable(grant.id))}  ${printable(heading)}`,
    ...[...details, `  lifetime: ${lifetimeText(grant)}`].map(printable),
  ];
}

function lifetimeText(grant: Grant): string {
  const status = statusOf(grant, Date.now());
  const expiry = expiryOf(grant);
  const end = Number.isFinite(expiry)
    ? `${new Date(expiry).toISOString().slice(0, 16).replace('T', ' ')} UTC`
    : undefined;
  return [
    grant.lifetime,
    grant.lifetime !== 'persistent' && grant.session_id && `for ${grant.session_id}`,
    status === 'unclaimed' && 'for the first session that uses it',
    status === 'early' && 'but it is dated in the future, so it matches nothing (check the clock)',
    status === 'no session' && 'but it names none, so it matches nothing',
    end && (status === 'expired' ? `expired ${end}` : `until ${end}`),
  ]
    .filter(Boolean)
    .join(', ');
}
