import { availableParallelism, hostname, loadavg, machine, release, type, uptime } from 'node:os';
import { fsSize } from 'systeminformation/fs-size';
import { mem } from 'systeminformation/mem';
import { usages } from './processes.ts';
import { isListening } from './socket.ts';
import { allSockets } from './sockets.ts';

interface Space {
  readonly total_bytes: number;
  readonly available_bytes: number;
}

export interface Status {
  readonly hostname: string;
  readonly system: string;
  readonly uptime_seconds: number;
  readonly cpus: number;
  /** Over 1, 5 and 15 minutes. */
  readonly load: readonly number[];
  readonly memory: Space;
  readonly swap: Space;
  readonly disks: readonly (Space & { readonly mount: string })[];
  readonly processes: number;
  readonly listeners: number;
  readonly connections: number;
}

export async function systemStatus(): Promise<Status> {
  const [memory, disks, processes, sockets] = await Promise.all([mem(), fsSize(), usages(), allSockets()]);
  return {
    hostname: hostname(),
    system: `${type()} ${release()} ${machine()}`,
    uptime_seconds: Math.round(uptime()),
    cpus: availableParallelism(),
    load: loadavg(),
    memory: { total_bytes: memory.total, available_bytes: memory.available },
    swap: { total_bytes: memory.swaptotal, available_bytes: memory.swapfree },
    disks: disks.map(({ mount, size, available }) => ({ mount, total_bytes: size, available_bytes: available })),
    processes: processes.length,
    listeners: sockets.filter(isListening).length,
    connections: sockets.filter(({ state }) => state === 'established').length,
  };
}
