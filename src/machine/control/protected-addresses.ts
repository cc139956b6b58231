// The addresses that no approval lets an agent block: the machine would lose its own network.
import { getServers } from 'node:dns';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';
import { canonicalHost } from '../../core/hosts.ts';
import { isPrivateHost } from '../../screen/addresses.ts';
import { Refusal } from './step.ts';

/** Reserved for examples: not public, but nobody's own network unless an interface says so. */
const DOCUMENTATION = ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24', '2001:db8::/32'];

export interface Network {
  /** In CIDR form. */
  readonly subnets: readonly string[];
  readonly nameServers: readonly string[];
}

export function ownNetwork(): Network {
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return { subnets: interfaces.flatMap(({ cidr }) => cidr ?? []), nameServers: getServers() };
}

/** The address in its usual form, if it may be blocked. */
export function blockable(typed: string, { subnets, nameServers }: Network): string {
  const address = canonicalHost(typed);
  if (address === undefined || !isIP(address))
    throw new Refusal('this is not one IP address; names, ranges and ports are not taken');
  const parsed = ipaddr.parse(address);
  const isIn = (cidr: string): boolean => {
    const range = ipaddr.parseCIDR(cidr);
    return range[0].kind() === parsed.kind() && parsed.match(range);
  };
  if (isPrivateHost(address) && !DOCUMENTATION.some(isIn)) throw new Refusal(`${address} is a private address`);
  if (subnets.some(isIn)) throw new Refusal(`${address} is on this machine's own network`);
  if (nameServers.some((server) => canonicalHost(server) === address))
    throw new Refusal(`${address} is this machine's name server`);
  // Programs disagree on what 010.0.0.1 means.
  if (!isIP(typed.replace(/^\[(.*)\]$/, '$1')))
    throw new Refusal(`this spelling is ambiguous; write ${address} if you mean it`);
  return address;
}
