import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, messageOf } from '../../core/errors.ts';
import { isAlive, type Process } from '../../core/processes.ts';
import { UpdateError } from '../error.ts';
import type { Progress } from '../progress.ts';
import { launched } from './by-hand.ts';
import { type Gateway, nameOf } from './record.ts';
import { announceStop, gatewayProcess } from './runtime-files.ts';
import { control } from './services.ts';

const POLL_MS = 25;
const KILL_WAIT_MS = 10_000;

export interface StopOptions {
  readonly progress?: Progress | undefined;
  /** How long a gateway may take over its conversations before it is killed. */
  readonly graceMs?: number;
}

/** Returns once they have ended, under whatever pid they have by now. Stopped ones are passed over. */
export async function stopGateways(gateways: readonly Gateway[], options: StopOptions = {}): Promise<void> {
  const { progress, graceMs = 90_000 } = options;
  for (const gateway of gateways) {
    progress?.(`Stopping the ${nameOf(gateway)}`);
    const known = gatewayProcess(gateway.home);
    if (known) announceStop(gateway.home, known);
    if (gateway.runner.kind !== 'hand') control(gateway.runner, 'stop');

    const loading = launched(gateway.home).filter(({ pid }) => pid !== known?.pid);
    const all = known ? [known, ...loading] : loading;
    // A service has sent its own signal.
    for (const one of gateway.runner.kind === 'hand' ? all : []) signal(one, 'SIGTERM');
    if (await ended(all, graceMs)) continue;
    for (const one of all) signal(one, 'SIGKILL');
    if (await ended(all, KILL_WAIT_MS)) continue;
    throw new UpdateError(`The ${nameOf(gateway)} does not stop. Stop it yourself, then try again.`);
  }
}

function signal(target: Process, name: NodeJS.Signals): void {
  try {
    if (isAlive(target)) process.kill(target.pid, name);
  } catch (error) {
    if (hasCode(error, 'ESRCH')) return;
    throw new UpdateError(`Could not stop the gateway with pid ${target.pid}: ${messageOf(error)}. Stop it yourself.`);
  }
}

async function ended(processes: readonly Process[], withinMs: number): Promise<boolean> {
  const deadline = performance.now() + withinMs;
  while (processes.some(isAlive)) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}
