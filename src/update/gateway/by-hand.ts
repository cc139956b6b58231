// A gateway that no service runs. It comes back in the background, with the folder and variables that it had.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { allPids, environmentOf, folderOf, inspect, type Process } from '../../core/processes.ts';
import { UPDATE_MARK } from '../mark.ts';
import type { ByHand, Gateway } from './record.ts';

/** Holds the profile's home. Hermes loads for seconds before it writes its pid, and until then is known by this. */
const MARK = 'HERMES_GUARD_GATEWAY_HOME';

export interface Install {
  readonly repoPath: string;
  /** The Python of the environment now in place, if the repository has one. */
  readonly python?: string | undefined;
}

export function describeByHand({ pid }: Process): ByHand {
  const env = environmentOf(pid);
  // A process that sets its title writes over its variables.
  return { kind: 'hand', cwd: folderOf(pid), env: env?.PATH ? env : undefined };
}

export async function launch(
  { profile, home }: Gateway,
  { cwd, env }: ByHand,
  install: Install,
): Promise<ChildProcess> {
  const log = openLog(home);
  try {
    const child = spawn(launcherOf(install), ['--profile', profile, 'gateway', 'run'], {
      cwd: cwd && existsSync(cwd) ? cwd : home,
      env: { ...(env ?? process.env), HERMES_HOME: home, [MARK]: home, [UPDATE_MARK]: undefined },
      stdio: ['ignore', log ?? 'ignore', log ?? 'ignore'],
      detached: true,
    });
    await once(child, 'spawn');
    child.unref();
    return child;
  } finally {
    if (log !== undefined) closeSync(log);
  }
}

/** Those that `launch` started for the profile, in this run or in one that was killed. */
export function launched(home: string): Process[] {
  return allPids()
    .filter((pid) => environmentOf(pid)?.[MARK] === home)
    .flatMap((pid) => inspect(pid) ?? [])
    .filter(({ words }) => words.slice(-2).join(' ') === 'gateway run' && words.at(-4) === '--profile');
}

export function logOf(home: string): string {
  return join(home, 'logs', 'gateway.error.log');
}

function launcherOf({ repoPath, python }: Install): string {
  const managed = join(repoPath, '.hermes/bin/hermes');
  if (existsSync(join(repoPath, 'pm/lock.json')) && existsSync(managed)) return managed;
  return python ? join(dirname(python), 'hermes') : 'hermes';
}

function openLog(home: string): number | undefined {
  try {
    mkdirSync(dirname(logOf(home)), { recursive: true });
    return openSync(logOf(home), 'a', 0o600);
  } catch {
    // On a full disk, a gateway without its log is better than none.
    return undefined;
  }
}
