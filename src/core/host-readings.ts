// Clients disagree about odd URLs. Where they do, each host that one of them could reach must pass the denials.
import { canonicalHost, hostOfUrl } from './hosts.ts';
import { decodePercents } from './text.ts';

const SCHEME = /^(?:[a-z][a-z0-9+.-]*:)+[/\\]+|^[/\\]{2,}/i;
const MAX_AUTHORITY_LENGTH = 4096;

/** Every host that a browser, curl, wget or Python might take this URL for. It needs no scheme. */
export function possibleHosts(url: string): string[] {
  const text = url.trim();
  const [authority = ''] = text.replace(SCHEME, '').split(/[/?#]/, 1);
  const places = placesIn(authority.slice(-MAX_AUTHORITY_LENGTH));
  // Python's urllib decodes the host before it looks for the port.
  const names = [...places, ...places.map((place) => decodePercents(place))].flatMap(namesIn);
  const hosts = [hostOfUrl(text), ...[...new Set([...names, ...names.map(asDecimal)])].map(canonicalHost)];
  return [...new Set(hosts)].filter((host) => host !== undefined);
}

/** A browser ends the authority at a backslash, and clients differ on which `@` ends the user's name. */
function placesIn(authority: string): string[] {
  return [authority, authority.replace(/\\.*/s, '')].flatMap((reading) => {
    const parts = reading.split('@');
    return [...parts.slice(-1), ...parts.slice(1, -1).filter((part) => /[.[]|^localhost/i.test(part))];
  });
}

/** Without the port, valid or not, and without what follows a space, which `inet_aton` ignores. */
function namesIn(place: string): string[] {
  const [word = ''] = place.split(/[\s\0]/, 1);
  return [word, /^\[[^\]]*\]|^[^:]*/.exec(word)?.[0] ?? ''];
}

/** A leading zero means octal to most resolvers, and nothing to some. */
function asDecimal(name: string): string {
  return /^(?:\d+\.){3}\d+$/.test(name) ? name.split('.').map(Number).join('.') : name;
}
