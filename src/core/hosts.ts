import { GuardError } from './errors.ts';

/** DNS carries no longer name. */
const MAX_NAME_LENGTH = 253;

/** One spelling for each host: lower case, punycode, addresses in their usual form, no brackets, zone or final dot. */
export function canonicalHost(host: string): string | undefined {
  const zoneless = host.includes(':') ? host.replace(/%[\w.%-]+(?=\]?$)/, '') : host;
  const bracketed = zoneless.includes(':') && !zoneless.startsWith('[') ? `[${zoneless}]` : zoneless;
  if (/[/\\?#@\s]|\]./.test(host) || !URL.canParse(`http://${bracketed}`)) return undefined;
  const canonical = new URL(`http://${bracketed}`).hostname.replace(/^\[|\]$|\.$/g, '');
  const mapped = /^::ffff:(\w+):(\w+)$/.exec(canonical);
  if (mapped) return canonicalHost(`0x${mapped[1]}${mapped[2]?.padStart(4, '0')}`);
  // A URL may hold a star or a comma there, which would widen the grant printed for it.
  return canonical.length <= MAX_NAME_LENGTH && /^[\w.:-]*[\w:-]$/.test(canonical) ? canonical : undefined;
}

/** The host of a URL of any scheme. */
export function hostOfUrl(url: string): string | undefined {
  const hostname = URL.canParse(url) ? new URL(url).hostname : '';
  return hostname === '' ? undefined : canonicalHost(hostname);
}

export function parseHostPattern(source: string): string {
  // A letter in the place of each star keeps `10.*` from being read as a short address.
  const standIn = 'guardwildcard';
  const host = canonicalHost(source.replaceAll('*', standIn));
  if (host) return host.replaceAll(standIn, '*');
  const bare = hostOfUrl(source.includes('://') ? source : `http://${source}`);
  throw new GuardError(`a host has no scheme, port or path${bare ? `; write "${bare}"` : ''}`);
}
