// On Linux, systeminformation omits UDP listeners, cuts IPv6 addresses short and names one holder of a socket at
// best. A wrong answer here would end the wrong process, so these come from the kernel's tables.
import { endianness } from 'node:os';
import ipaddr from 'ipaddr.js';
import { listFolder } from '../../core/file-view.ts';
import { allPids, procLink, readProc } from '../../core/processes.ts';
import type { Socket } from './socket.ts';

/** In the kernel's numbering, from 1. */
const STATES =
  'established syn_sent syn_recv fin_wait1 fin_wait2 time_wait close close_wait last_ack listening closing'.split(' ');

interface Row extends Omit<Socket, 'pids'> {
  /** What a descriptor of this socket links to. */
  readonly link: string;
}

export function linuxSockets(): Socket[] {
  const holders = new Map<string | undefined, Set<number>>();
  for (const pid of allPids()) {
    for (const { name } of listFolder(`/proc/${pid}/fd`)) {
      const link = procLink(pid, `fd/${name}`);
      if (link?.startsWith('socket:')) holders.set(link, (holders.get(link) ?? new Set<number>()).add(pid));
    }
  }
  return rows().map(({ link, ...socket }) => ({ ...socket, pids: [...(holders.get(link) ?? [])] }));
}

export function takesInputFromNetwork(pid: number): boolean {
  const input = procLink(pid, 'fd/0');
  return rows().some(({ link }) => link === input);
}

function rows(): Row[] {
  return ['tcp', 'tcp6', 'udp', 'udp6'].flatMap((table) => {
    const [, ...lines] = readProc(process.pid, `net/${table}`).trim().split('\n');
    return lines.map((line) => parseRow(table.startsWith('tcp') ? 'tcp' : 'udp', line));
  });
}

function parseRow(protocol: Socket['protocol'], line: string): Row {
  const [, local = '', peer = '', state = '', , , , , , inode] = line.trim().split(/\s+/);
  const [[local_address, local_port], [peer_address, peer_port]] = [parseEndpoint(local), parseEndpoint(peer)];
  const hasPeer = peer_port !== 0;
  return {
    protocol,
    state: protocol === 'udp' && !hasPeer ? 'listening' : (STATES[Number.parseInt(state, 16) - 1] ?? 'unknown'),
    local_address,
    local_port,
    peer_address: hasPeer ? peer_address : undefined,
    peer_port: hasPeer ? peer_port : undefined,
    link: `socket:[${inode}]`,
  };
}

function parseEndpoint(text: string): [address: string, port: number] {
  const [address = '', port = ''] = text.split(':');
  const bytes = Buffer.from(address, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  return [ipaddr.process(ipaddr.fromByteArray([...bytes]).toString()).toString(), Number.parseInt(port, 16)];
}
