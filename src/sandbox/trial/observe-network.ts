// The addresses in a traced call, and whose they are.
import ipaddr from 'ipaddr.js';
import { stringsIn } from './observe-trace.ts';
import type { Connection } from './run-outcome.ts';

export type Endpoint = Omit<Connection, 'to'>;

const DNS_PORT = 53;
/** The C library asks these about users and hosts, whatever the program. */
const NAME_SERVICES = /^(\/var)?\/run\/(nscd|systemd\/userdb)\//;

export function endpointsIn(args: string): Endpoint[] {
  return [...args.matchAll(/\{sa_family=(\w+)([^}]*)/g)].flatMap(([, family = '', fields = '']): Endpoint[] => {
    const [address = family] = stringsIn(fields);
    if (family === 'AF_NETLINK' || family === 'AF_UNSPEC' || NAME_SERVICES.test(address)) return [];
    const port = /_port=htons\((\d+)\)/.exec(fields)?.[1];
    return [{ address: fields.includes('=@') ? `@${address}` : address, port: port ? Number(port) : null }];
  });
}

/** What a server is known by: it may listen on all addresses, and be called on one. */
export function serverKey({ address, port }: Endpoint): string {
  return port === null ? `socket ${address}` : `port ${port}`;
}

export function whose(endpoint: Endpoint, ownServers: ReadonlySet<string>): Connection['to'] {
  const { address, port } = endpoint;
  // A resolver on this machine passes the question on.
  if (port !== null && (port === DNS_PORT || !isThisMachine(address))) return 'outside';
  // Port 0 reaches nobody: the C library connects to it to sort a name's addresses.
  return port === 0 || ownServers.has(serverKey(endpoint)) ? 'own' : 'machine';
}

function isThisMachine(address: string): boolean {
  return ipaddr.isValid(address) && ['loopback', 'unspecified'].includes(ipaddr.process(address).range());
}
