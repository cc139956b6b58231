// Ending and suspending processes. A port is closed by ending what listens on it.
import { setTimeout as pause } from 'node:timers/promises';
import { elapsedMs } from '../../core/clock.ts';
import { GuardError, hasCode } from '../../core/errors.ts';
import { isAlive } from '../../core/processes.ts';
import { endpoint, isListening, type Socket } from '../observe/socket.ts';
import { allSockets, listeningOn } from '../observe/sockets.ts';
import { labelOf, type Running, shortCommand } from '../process-facts.ts';
import { worldOf } from '../undo/record.ts';
import { RecordStore } from '../undo/store.ts';
import { protectedProcesses } from './protected-processes.ts';
import type { RequestTo } from './request.ts';
import { type Scene, surveyScene } from './scene.ts';
import { listing, Refusal, type Site, type Step } from './step.ts';

const GRACE_SECONDS = 3;
const POLL_MS = 20;

export async function kill(request: RequestTo<'kill'>, site: Site): Promise<Step> {
  const scene = await surveyScene();
  const target = chosen(request, scene, site);
  return {
    summary: `Kill ${labelOf(target)}`,
    preview: [...describe([target], scene), ending([target])],
    identity: identityOf(target),
    run: async () => ({ done: await end([target]) }),
  };
}

export async function suspend(request: RequestTo<'suspend'>, site: Site): Promise<Step> {
  const scene = await surveyScene();
  const target = chosen(request, scene, site);
  const [label, { pid, started }] = [labelOf(target), target];
  if (target.isStopped) throw new Refusal(`${label} is already suspended`);
  return {
    summary: `Suspend ${label}`,
    preview: [...describe([target], scene), 'Sends SIGSTOP. It keeps its memory, ports and locks.'],
    identity: identityOf(target),
    run: () => {
      const change = { action: 'suspend', target: label, pid, started, ...worldOf('pid') } as const;
      const undo = new RecordStore(site.locations).recordThen(change, () => {
        if (!signal(target, 'SIGSTOP')) throw new Refusal(`${label} has ended`);
      });
      return { done: `Suspended ${label}.`, undo };
    },
  };
}

export async function closePort({ port, protocol }: RequestTo<'close_port'>, site: Site): Promise<Step> {
  const scene = await surveyScene();
  const name = `${protocol ? `${protocol} ` : ''}port ${port}`;
  const listeners = listeningOn(scene.sockets, port, protocol);
  if (listeners.length === 0) throw new Refusal(`nothing listens on ${name}`);
  if (listeners.some(({ pids }) => pids.length === 0))
    throw new Refusal(`${name} is held by the kernel or by a process that this user may not look into`);
  const pids = [...new Set(listeners.flatMap((socket) => socket.pids))].sort((a, b) => a - b);
  const targets = pids.map((pid) => chosen({ pid }, scene, site));
  return {
    summary: `Close ${name} by killing ${targets.map(labelOf).join(', ')}`,
    preview: [...describe(targets, scene), ending(targets)],
    identity: [port, protocol, targets.map(identityOf)],
    run: async () => {
      const ended = await end(targets);
      const isTaken = listeningOn(await allSockets(), port, protocol).length > 0;
      return { done: `${ended} ${isTaken ? 'Another process now listens' : 'Nothing listens'} on ${name}.` };
    },
  };
}

function chosen({ pid, start_id }: Omit<RequestTo<'kill'>, 'action'>, scene: Scene, site: Site): Running {
  const target = scene.processes.get(pid);
  if (!target) throw new Refusal(`there is no process ${pid}`);
  const role = protectedProcesses(scene, site.protect).get(pid);
  if (role) throw new Refusal(`${labelOf(target)} is ${role}; only a person may stop it, by hand`);
  if (start_id !== undefined && start_id !== target.started)
    throw new Refusal(`the id ${pid} now belongs to another process, ${target.name}; list the processes again`);
  if (!signal(target, 0)) throw new Refusal(`there is no process ${pid}`);
  return target;
}

function identityOf({ pid, started, program }: Running): unknown {
  return [pid, started, program];
}

function describe(targets: readonly Running[], { processes, sockets }: Scene): string[] {
  const isTarget = (pid: number): boolean => targets.some((target) => target.pid === pid);
  const held = sockets.filter(({ pids }) => pids.some(isTarget));
  const children = [...processes.values()].filter(({ pid, parent }) => isTarget(parent) && !isTarget(pid));
  const local = (socket: Socket): string => `${socket.protocol} ${endpoint(socket.local_address, socket.local_port)}`;
  const peer = (socket: Socket): string => endpoint(socket.peer_address, socket.peer_port);
  return [
    ...listing('Command', [...new Set(targets.map(shortCommand))]),
    ...listing('Program', [...new Set(targets.map(({ program = 'unknown', uid }) => `${program}, as user ${uid}`))]),
    ...listing('Listens on', held.filter(isListening).map(local)),
    ...listing('Connected to', held.filter((socket) => !isListening(socket)).map(peer)),
    ...listing('Children, which get no signal', children.map(labelOf)),
  ];
}

function ending(targets: readonly Running[]): string {
  const isSudden = targets.every(({ isStopped }) => isStopped);
  return `Sends ${isSudden ? 'SIGKILL' : `SIGTERM, then SIGKILL after ${GRACE_SECONDS} seconds`}. Unsaved work is lost.`;
}

async function end(targets: readonly Running[]): Promise<string> {
  // A suspended process acts on SIGTERM only once it runs again, which a person may have meant to prevent.
  for (const target of targets) signal(target, target.isStopped ? 'SIGKILL' : 'SIGTERM');
  const stubborn = await survivors(targets);
  for (const target of stubborn) signal(target, 'SIGKILL');
  const left = await survivors(stubborn);
  if (left.length > 0) throw new GuardError(`${left.map(labelOf).join(', ')} got SIGKILL but has not ended yet`);
  return `Ended ${targets.map(labelOf).join(', ')}${stubborn.length > 0 ? ', which took SIGKILL' : ''}.`;
}

async function survivors(targets: readonly Running[]): Promise<Running[]> {
  const deadline = elapsedMs() + GRACE_SECONDS * 1000;
  while (targets.some(isAlive) && elapsedMs() < deadline) await pause(POLL_MS);
  return targets.filter(isAlive);
}

/** False if the process has ended. The start time is compared each time, since its id is then free for another. */
function signal(target: Running, name: NodeJS.Signals | 0): boolean {
  try {
    return isAlive(target) && process.kill(target.pid, name);
  } catch (error) {
    if (hasCode(error, 'ESRCH')) return false;
    throw hasCode(error, 'EPERM') ? new Refusal(`${labelOf(target)} belongs to another user`) : error;
  }
}
