import * as v from 'valibot';
import { GuardError } from '../../core/errors.ts';
import { environmentOf, folderOf } from '../../core/processes.ts';
import * as input from '../input.ts';
import { findProcess, labelOf } from '../process-facts.ts';
import { type ProcessRow, rowOf, usages } from './processes.ts';
import type { Socket } from './socket.ts';
import { allSockets } from './sockets.ts';
import { takesInputFromNetwork } from './sockets-linux.ts';
import { suspicions } from './suspicions.ts';

const MAX_LISTED = 50;

export interface Examination extends ProcessRow {
  readonly program: string | undefined;
  readonly folder: string | undefined;
  readonly started_by: string | undefined;
  readonly children: readonly string[];
  readonly sockets: readonly Socket[];
  /** Why it looks suspicious. None is no proof that it is harmless. */
  readonly reasons: readonly string[];
}

export async function examineProcess(pid: number): Promise<Examination> {
  const running = findProcess(input.parseInput(v.object({ pid: input.pid }), { pid }).pid);
  if (!running) throw new GuardError(`there is no process ${pid}`);
  const everyone = await usages();
  const usage = everyone.find((other) => other.pid === pid);
  const sockets = (await allSockets()).filter(({ pids }) => pids.includes(pid));
  const parent = findProcess(running.parent);
  return {
    ...rowOf(running, usage),
    program: running.program,
    folder: folderOf(pid),
    started_by: parent && labelOf(parent),
    children: everyone
      .filter(({ parentPid }) => parentPid === pid)
      .slice(0, MAX_LISTED)
      .map(labelOf),
    sockets: sockets.slice(0, MAX_LISTED),
    reasons: suspicions({
      ...running,
      parentName: parent?.name ?? '',
      sockets,
      hasNetworkInput: takesInputFromNetwork(pid),
      preload: environmentOf(pid)?.LD_PRELOAD ?? '',
    }),
  };
}
