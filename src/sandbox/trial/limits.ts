// How much a trial may use. Control groups are closed to most users, so Guard measures and the kernel backs it up.
import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import { GuardError, hasCode } from '../../core/errors.ts';
import type { Limits, Stop } from './run-outcome.ts';

export const MB = 2 ** 20;
export const DEFAULT_LIMITS: Limits = { seconds: 300, memoryMb: 2048, processes: 256, outputMb: 16 };
const MAX_FILE_MB = 1024;
const HIGHEST: Limits = { seconds: 86_400, memoryMb: 1_048_576, processes: 32_768, outputMb: 256 };
const THREADS = /^Threads:\s+(\d+)/gm;
const KILOBYTES = /^(?:RssAnon|RssShmem|VmSwap|Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm;

export function settleLimits(asked: Partial<Limits> = {}): Limits {
  const settle = (name: keyof Limits, words: string): number => {
    const value = asked[name] ?? DEFAULT_LIMITS[name];
    if (value > 0 && value <= HIGHEST[name]) return name === 'seconds' ? value : Math.ceil(value);
    throw new GuardError(`The limit on ${words} must be above 0 and at most ${HIGHEST[name]}, not ${value}.`);
  };
  return {
    seconds: settle('seconds', 'time, in seconds,'),
    memoryMb: settle('memoryMb', 'memory, in MB,'),
    processes: settle('processes', 'processes'),
    outputMb: settle('outputMb', 'output, in MB,'),
  };
}

function maxThreads({ processes }: Limits): number {
  return processes * 4 + 256;
}

/** These hold between two measurements. They are wider, since a command that meets them just fails, unexplained. */
export function kernelLimits(limits: Limits): string[] {
  const data = (limits.memoryMb * 2 + 512) * MB;
  return ['prlimit', `--data=${data}`, `--nproc=${maxThreads(limits) * 2}`, `--fsize=${MAX_FILE_MB * MB}`, '--core=0'];
}

/**
 * The limit that is passed just now, if any. `root` is the sandbox's root folder as seen from outside, and
 * `inMemory` its folders that are kept in memory.
 */
export function limitPassed(root: string, inMemory: readonly string[], limits: Limits): Stop | undefined {
  // Process 1 is bubblewrap's.
  const pids = unlessEnded(() => readdirSync(`${root}/proc`), []).filter((name) => Number(name) > 1);
  if (pids.length > limits.processes) return 'processes';

  const read = (pid: string, name: string): string =>
    unlessEnded(() => readFileSync(`${root}/proc/${pid}/${name}`, 'utf8'), '');
  const statuses = pids.map((pid) => read(pid, 'status'));
  if (total(statuses, THREADS) > maxThreads(limits)) return 'processes';

  const inFiles = sum(inMemory.map((folder) => unlessEnded(() => bytesUsed(root + folder), 0)));
  const fits = (reports: string[]): boolean => inFiles + total(reports, KILOBYTES) * 1024 <= limits.memoryMb * MB;
  // The quick figure counts the pages that a fork shares twice; the exact one is slow to get.
  const exact = (pid: string): string => /^Pss_Anon:.*/ms.exec(read(pid, 'smaps_rollup'))?.[0] ?? read(pid, 'status');
  return fits(statuses) || fits(pids.map(exact)) ? undefined : 'memory';
}

function total(reports: readonly string[], field: RegExp): number {
  return sum(reports.flatMap((report) => [...report.matchAll(field)].map((match) => Number(match[1]))));
}

function bytesUsed(mount: string): number {
  const { blocks, bfree, bsize } = statfsSync(mount);
  return (blocks - bfree) * bsize;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function unlessEnded<T>(read: () => T, ended: T): T {
  try {
    return read();
  } catch (error) {
    // The /proc entries of a process that is ending pass to root.
    if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES')) return ended;
    throw error;
  }
}
