import { allPids } from '../../core/processes.ts';
import { usages } from '../observe/processes.ts';
import type { Socket } from '../observe/socket.ts';
import { allSockets } from '../observe/sockets.ts';
import { findProcess, type Running } from '../process-facts.ts';

/** What is running at the moment of planning. */
export interface Scene {
  /** The process that plans. */
  readonly self: number;
  readonly processes: ReadonlyMap<number, Running>;
  readonly sockets: readonly Socket[];
}

export async function surveyScene(): Promise<Scene> {
  const pids = process.platform === 'linux' ? allPids() : (await usages()).map(({ pid }) => pid);
  const running = pids.flatMap((pid) => findProcess(pid) ?? []);
  return {
    self: process.pid,
    processes: new Map(running.map((found) => [found.pid, found])),
    sockets: await allSockets(),
  };
}
