// What the system tells about other processes: from /proc on Linux, from ps and lsof elsewhere.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { GuardError } from './errors.ts';

export const HAS_PROC = process.platform === 'linux';
/** ps gives whole seconds, and Hermes hundredths. */
const START_TOLERANCE = HAS_PROC ? 0 : 200;
const TOOL_TIMEOUT_MS = 30_000;

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly uid: number;
  /** In the unit of Hermes's `start_time`. It tells a process from a later one with the same pid. */
  readonly started: number;
  readonly words: readonly string[];
}

/** Undefined once the process has ended, whether or not its parent has noticed. */
export function inspect(pid: number): Process | undefined {
  return HAS_PROC ? attempt(() => fromProc(pid)) : fromPs(pid);
}

export function startedAt({ started }: Process, time: number): boolean {
  return Math.abs(started - time) <= START_TOLERANCE;
}

export function isAlive({ pid, started }: Process): boolean {
  return inspect(pid)?.started === started;
}

/** The pid, its parent's, and so on up. */
export function lineage(pid: number): number[] {
  return pid > 0 ? [pid, ...lineage(inspect(pid)?.parent ?? 0)] : [];
}

/** Lowest first. Empty without /proc. */
export function allPids(): number[] {
  const pids = HAS_PROC ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
  return pids.sort((a, b) => a - b);
}

export function environmentOf(pid: number): Record<string, string> | undefined {
  const entries = [...readProc(pid, 'environ').matchAll(/([^=\0]+)=([^\0]*)/g)];
  return entries.length > 0 ? Object.fromEntries(entries.map(([, name, value]) => [name, value])) : undefined;
}

export function folderOf(pid: number): string | undefined {
  return procLink(pid, 'cwd');
}

/** The control group in which systemd keeps a process, or an empty string. */
export function cgroupOf(pid: number): string {
  return /^\d+:(?:name=systemd)?:(.*)$/m.exec(readProc(pid, 'cgroup'))?.[1] ?? '';
}

/** Who has one of these real paths open, among the processes that this user may look into. */
export function pidsHolding(files: readonly string[]): number[] {
  if (files.length === 0) return [];
  if (!HAS_PROC) return (ask('lsof', '-t', '--', ...files).match(/\d+/g) ?? []).map(Number);
  return allPids().filter((pid) =>
    attempt(() => readdirSync(`/proc/${pid}/fd`))?.some((descriptor) =>
      files.includes(procLink(pid, `fd/${descriptor}`) ?? ''),
    ),
  );
}

function fromProc(pid: number): Process | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  // The name before these fields can hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (fields[0] === 'Z') return undefined;
  const words = readProc(pid, 'cmdline').split('\0').filter(Boolean);
  return { pid, parent: Number(fields[1]), uid: statSync(`/proc/${pid}`).uid, started: Number(fields[19]), words };
}

function fromPs(pid: number): Process | undefined {
  const line = ask('ps', '-ww', '-o', 'stat=,ppid=,uid=,lstart=,args=', '-p', String(pid));
  const [state, parent, uid, ...rest] = line.trim().split(/\s+/);
  if (!state || state.startsWith('Z')) return undefined;
  const started = Date.parse(`${rest.slice(0, 5).join(' ')} UTC`) / 10;
  return { pid, parent: Number(parent), uid: Number(uid), started, words: rest.slice(5) };
}

/** Both tools exit with 1 when they find nothing. */
function ask(tool: string, ...args: string[]): string {
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
  const { stdout, error } = spawnSync(tool, args, { env, input: '', encoding: 'utf8', timeout: TOOL_TIMEOUT_MS });
  if (error) throw new GuardError(`Guard needs ${tool} to see what is running: ${error.message}. Put it on PATH.`);
  return stdout;
}

export function readProc(pid: number, name: string): string {
  return attempt(() => readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? '';
}

export function procLink(pid: number, name: string): string | undefined {
  return attempt(() => readlinkSync(`/proc/${pid}/${name}`));
}

/** A process can end at any moment, and another user's is closed to us. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
