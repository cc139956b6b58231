import { networkConnections } from 'systeminformation/network-connections';
import { canonicalHost } from '../../core/hosts.ts';
import { isListening, type Socket } from './socket.ts';
import { linuxSockets } from './sockets-linux.ts';

export async function allSockets(): Promise<Socket[]> {
  return process.platform === 'linux' ? linuxSockets() : portableSockets();
}

export async function portableSockets(): Promise<Socket[]> {
  return (await networkConnections()).map(
    ({ protocol, state, localAddress, localPort, peerAddress, peerPort, pid }) => {
      const isUdp = protocol.startsWith('udp');
      const peer_port = Number(peerPort) || undefined;
      return {
        protocol: isUdp ? 'udp' : 'tcp',
        state: state === 'LISTEN' || (isUdp && !peer_port) ? 'listening' : state.toLowerCase(),
        local_address: canonicalHost(localAddress) ?? localAddress,
        local_port: Number(localPort),
        peer_address: peer_port ? (canonicalHost(peerAddress) ?? peerAddress) : undefined,
        peer_port,
        pids: pid ? [pid] : [],
      };
    },
  );
}

export function listeningOn(sockets: readonly Socket[], port: number, protocol?: Socket['protocol']): Socket[] {
  return sockets.filter(
    (socket) => isListening(socket) && socket.local_port === port && (protocol ?? socket.protocol) === socket.protocol,
  );
}
