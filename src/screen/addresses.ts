import ipaddr from 'ipaddr.js';

/** Names that only this machine or its network can answer, with the clouds' names for their metadata services. */
const LOCAL_NAME =
  /(?:^|\.)(?:localhost[46]?|localdomain[46]?|local|internal|home\.arpa)$|\.(?:lan|home|corp|intranet|svc)$|^(?:ip6-\w+|broadcasthost|metadata(?:\.goog|\.tencentyun\.com)?|instance-data|kubernetes\.default)$/;
/** Public domains that lead to loopback, or to whatever address the asker arranges. */
const LOOPBACK_DOMAIN =
  /(?:^|\.)(?:localtest\.me|lvh\.me|vcap\.me|localho\.st|lacolhost\.com|localhost\.direct|fuf\.me|1u\.ms|rbndr\.us)$/;
/** Public domains that answer with the address that is written in the name. */
const ECHOING_DOMAIN =
  /\.(?:nip\.io|sslip\.io|xip\.io|traefik\.me|backname\.io|local-ip\.(?:sh|co)|ipv6-literal\.net)$/;
/** Azure's host agent has an address in a public range. */
const AZURE_HOST = '168.63.129.16';

/** Judged from the canonical host alone: nothing is looked up. */
export function isPrivateHost(host: string): boolean {
  if (isAddress(host)) return !ipaddr.isValid(host) || !isPublic(ipaddr.parse(host));
  if (!ECHOING_DOMAIN.test(host)) return LOCAL_NAME.test(host) || LOOPBACK_DOMAIN.test(host);
  const written = addressesIn(host.replace(ECHOING_DOMAIN, ''));
  return written.length === 0 || written.some(isPrivateHost);
}

export function isAddress(host: string): boolean {
  return /^[\d.]+$|:/.test(host);
}

function isPublic(address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast' && address.toString() !== AZURE_HOST;
  const [range, bytes] = [address.range(), address.toByteArray()];
  // These carry an IPv4 address, which is where the packets end up. The local NAT64 prefix may carry it anywhere.
  const isTranslated = range === 'ipv4Mapped' || address.match(ipaddr.IPv6.parseCIDR('64:ff9b::/96'));
  if (isTranslated) return isPublic(ipaddr.fromByteArray(bytes.slice(12)));
  if (range === '6to4') return isPublic(ipaddr.fromByteArray(bytes.slice(2, 6)));
  return range === 'unicast' && address.match(ipaddr.IPv6.parseCIDR('2000::/3'));
}

/** As in `app.10.0.0.1`, `app-10-0-0-1`, `0a000001` and `fe80--1`. */
function addressesIn(name: string): string[] {
  const quads = [...name.matchAll(/(?<!\d)(?=(\d+)[.-](\d+)[.-](\d+)[.-](\d+))/g)].map((match) => match.slice(1));
  const hexes = [...name.matchAll(/(?<![^.-])[\da-f]{8}(?![^.-])/g)].map(([hex]) => [...Buffer.from(hex, 'hex')]);
  const sixes = name.split('.').map((label) => label.replaceAll('-', ':'));
  return [
    ...[...quads, ...hexes].map((parts) => parts.map(Number).join('.')),
    ...sixes.filter((text) => ipaddr.IPv6.isValid(text)),
  ];
}
