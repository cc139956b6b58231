import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';
import { inspect } from '../../core/processes.ts';
import { clip, printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import type { Progress } from '../progress.ts';
import { type Install, launch, launched, logOf } from './by-hand.ts';
import { type Gateway, nameOf } from './record.ts';
import { gatewayProcess, type Status, statusOf } from './runtime-files.ts';
import { control, mainPid } from './services.ts';

const POLL_MS = 100;

export interface StartOptions extends Install {
  readonly progress?: Progress | undefined;
  /** Each must also reach the chat platforms that it had. For a new release; going back has to work offline. */
  readonly reconnect?: boolean;
  /** How long a gateway must stay up. */
  readonly settleMs?: number;
  readonly timeoutMs?: number;
}

/**
 * Starts those that are not running, and waits until each that was up before is stable. One failure does not hold the
 * others back, and is thrown at the end. Call `stopGateways` before undoing: a service respawns a gateway that dies.
 */
export async function startGateways(gateways: readonly Gateway[], options: StartOptions): Promise<void> {
  for (const gateway of gateways) options.progress?.(`Starting the ${nameOf(gateway)}`);
  const outcomes = await Promise.all(
    gateways.map(async (gateway) => {
      const problem = await bringUp(gateway, options).catch((error) => `could not be started: ${messageOf(error)}`);
      return problem ? [`The ${nameOf(gateway)} ${problem}. ${whereToLook(gateway)}`] : [];
    }),
  );
  const problems = outcomes.flat();
  if (problems.length > 0) throw new UpdateError(problems.join('\n'));
}

/** What went wrong, if anything. */
async function bringUp(gateway: Gateway, options: StartOptions): Promise<string | undefined> {
  const { reconnect = false, settleMs = 3000, timeoutMs = 120_000 } = options;
  const isAlive = await begin(gateway, options);
  // A fault that it had before says nothing about the release.
  if (!gateway.was_up) return undefined;

  const deadline = performance.now() + timeoutMs;
  let up: { pid: number; since: number } | undefined;
  for (; ; await sleep(POLL_MS)) {
    const pid = gatewayProcess(gateway.home)?.pid;
    const report = statusOf(gateway.home);
    const status = report?.pid === pid ? report : undefined;
    if (!isAlive() || status?.hasFailed || (up && up.pid !== pid)) return `stopped after it was started${why(report)}`;

    const missing = reconnect ? gateway.platforms.filter((name) => !status?.connected.includes(name)) : [];
    if (status?.isUp) up ??= { pid: status.pid, since: performance.now() };
    if (up && status?.isUp && missing.length === 0) {
      if (performance.now() - up.since >= settleMs) return undefined;
    } else if (performance.now() > deadline) {
      const lack = status?.isUp ? `reconnect to ${printable(missing.join(', '))}` : 'come up';
      return `did not ${lack} within ${timeoutMs / 1000} s`;
    }
  }
}

/** Starts the gateway, and gives a way to ask whether this run of it lasts. */
async function begin(gateway: Gateway, install: Install): Promise<() => boolean> {
  const { runner, home } = gateway;
  if (runner.kind === 'hand') {
    const { pid } = gatewayProcess(home) ?? launched(home)[0] ?? (await launch(gateway, runner, install));
    return () => pid !== undefined && inspect(pid) !== undefined;
  }
  control(runner, 'start');
  let first = 0;
  return () => {
    const pid = mainPid(runner);
    first ||= pid ?? 0;
    return pid === first;
  };
}

function why(report: Status | undefined): string {
  return report?.hasFailed && report.reason ? `: ${printable(clip(report.reason, 300))}` : '';
}

function whereToLook({ runner, home }: Gateway): string {
  if (runner.kind !== 'systemd') return `See ${printable(logOf(home))}.`;
  return `See "journalctl --${runner.scope} --unit ${runner.unit}".`;
}
