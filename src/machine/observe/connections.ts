import * as v from 'valibot';
import * as input from '../input.ts';
import { findProcess } from '../process-facts.ts';
import { isListening, type Socket } from './socket.ts';
import { allSockets, listeningOn } from './sockets.ts';

export interface Connection extends Omit<Socket, 'pids'> {
  /** Empty where the socket is another user's. */
  readonly processes: readonly { readonly pid: number; readonly name: string }[];
}

const connectionQuery = v.object({ pid: v.optional(input.pid), limit: input.limit });
const portQuery = v.object({ port: input.port, protocol: input.protocol });

/** Listeners first, and last those that no process is known to hold. */
export async function listConnections(
  query: v.InferInput<typeof connectionQuery> = {},
): Promise<{ total: number; connections: Connection[] }> {
  const { pid, limit } = input.parseInput(connectionQuery, query);
  const rank = (socket: Socket): number => (isListening(socket) ? 0 : socket.pids.length > 0 ? 1 : 2);
  const found = (await allSockets())
    .filter(({ pids }) => pid === undefined || pids.includes(pid))
    .sort((a, b) => rank(a) - rank(b) || a.local_port - b.local_port);
  return { total: found.length, connections: found.slice(0, limit).map(withNames) };
}

export async function listenersOn(port: number, protocol?: string): Promise<Connection[]> {
  const query = input.parseInput(portQuery, { port, protocol });
  return listeningOn(await allSockets(), query.port, query.protocol).map(withNames);
}

function withNames({ pids, ...socket }: Socket): Connection {
  const running = pids.flatMap((pid) => findProcess(pid) ?? []);
  return { ...socket, processes: running.map(({ pid, name }) => ({ pid, name })) };
}
