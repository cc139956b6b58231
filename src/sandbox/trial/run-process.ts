// Starts the traced sandbox, holds it to its limits and waits until nothing of it is left.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { hasCode, messageOf } from '../../core/errors.ts';
import { kernelLimits, limitPassed, MB } from './limits.ts';
import { type Observer, TRACER } from './observe.ts';
import type { Limits, Outcome, Stop } from './run-outcome.ts';

const MEASURE_EVERY_MS = 50;
const MEASURE_EVERY_FORKS = 16;
/** For the tracer to report the last calls of a stopped run. */
const GRACE_MS = 2000;

/** If Guard dies, the tracer does, and the sandbox with it. */
const TIED_TO_GUARD = ['setpriv', '--pdeathsig', 'KILL'];
/** Node hands its children sockets, on which `> /dev/stderr` fails. */
const THROUGH_A_PIPE = ['bash', '--norc', '-o', 'pipefail', '-c', '"$@" | cat', 'bash'];
/** The tracer stays outside the sandbox. Neither its descriptor nor any that Guard inherited goes inside. */
const CLOSE_DESCRIPTORS = 'cd /proc/self/fd && for n in *; do ((n < 4)) || exec {n}>&-; done && cd / && exec "$@" 2>&1';
const AWAY_FROM_THE_TRACE = ['bash', '--norc', '-c', CLOSE_DESCRIPTORS, 'bash'];

export interface Supervision {
  readonly sandbox: readonly string[];
  readonly command: readonly string[];
  readonly limits: Limits;
  readonly inMemory: readonly string[];
  readonly observer: Observer;
  readonly onOutput: (piece: Buffer) => void;
  readonly signal: AbortSignal | undefined;
}

export async function supervise(run: Supervision): Promise<Pick<Outcome, 'exitCode' | 'stoppedBy'>> {
  const { limits, observer, signal } = run;
  const sandbox = ['bwrap', '--json-status-fd', '3', ...run.sandbox, '--', ...kernelLimits(limits), '--'];
  const chain = [TIED_TO_GUARD, THROUGH_A_PIPE, TIED_TO_GUARD, TRACER, AWAY_FROM_THE_TRACE, sandbox, run.command];
  const [program = '', ...words] = chain.flat();
  const tracer = spawn(program, words, {
    cwd: '/',
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
  // Node's types do not follow the fourth stream.
  const [output, trace, status] = tracer.stdio.slice(1) as [Readable, Readable, Readable];
  const told: { 'child-pid'?: number; 'exit-code'?: number } = {};
  let stoppedBy: Stop | null = null;
  let [printed, forksMeasured] = [0, 0];

  /** The kernel ends every process of the sandbox with its first. Until that exists, the tracer's group is the target. */
  const kill = (): void => {
    const target = told['child-pid'] ?? (tracer.pid && -tracer.pid);
    if (target && told['exit-code'] === undefined) killIfAlive(target);
    setTimeout(() => tracer.kill('SIGKILL'), GRACE_MS).unref();
  };
  const stop = (reason: Stop | undefined): void => {
    if (!reason || stoppedBy) return;
    stoppedBy = reason;
    kill();
  };
  const measure = (): void => {
    forksMeasured = observer.forks;
    if (stoppedBy || !observer.hasBegun || told['exit-code'] !== undefined) return;
    try {
      stop(limitPassed(`/proc/${told['child-pid']}/root`, run.inMemory, limits));
    } catch (error) {
      observer.gaps.add(`The run was stopped because it could not be measured: ${messageOf(error)}.`);
      kill();
    }
  };
  const cancel = (): void => stop('cancel');

  createInterface(status).on('line', (line) => Object.assign(told, JSON.parse(line)));
  createInterface(trace).on('line', (line) => {
    observer.read(line);
    if (observer.forks - forksMeasured >= MEASURE_EVERY_FORKS) measure();
  });
  output.on('data', (piece: Buffer) => {
    run.onOutput(piece);
    printed += piece.length;
    if (printed > limits.outputMb * MB) stop('output');
  });
  const timers = [setInterval(measure, MEASURE_EVERY_MS), setTimeout(() => stop('time'), limits.seconds * 1000)];
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();

  try {
    await once(tracer, 'close');
  } finally {
    timers.forEach(clearTimeout);
    signal?.removeEventListener('abort', cancel);
  }
  const exitCode = stoppedBy ? null : (told['exit-code'] ?? null);
  if (!stoppedBy && tracer.exitCode !== exitCode) observer.gaps.add('The tracer did not see the run to its end.');
  return { exitCode, stoppedBy };
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
}
