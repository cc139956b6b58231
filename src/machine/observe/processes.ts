import { processes } from 'systeminformation/processes';
import * as v from 'valibot';
import { GuardError } from '../../core/errors.ts';
import * as input from '../input.ts';
import { findProcess, type Running, shortCommand } from '../process-facts.ts';

export type Usage = Awaited<ReturnType<typeof processes>>['list'][number];

export interface ProcessRow {
  readonly pid: number;
  /** Tells this process from a later one with the same pid. */
  readonly start_id: number;
  readonly parent: number;
  readonly name: string;
  readonly command: string;
  readonly user: string | undefined;
  readonly state: string | undefined;
  readonly started: string | undefined;
  readonly cpu_percent: number | undefined;
  readonly memory_bytes: number | undefined;
}

const ORDERS = {
  cpu: (a: Usage, b: Usage): number => b.cpu - a.cpu,
  memory: (a: Usage, b: Usage): number => b.memRss - a.memRss,
  newest: (a: Usage, b: Usage): number => b.started.localeCompare(a.started) || b.pid - a.pid,
};

const processQuery = v.object({
  name: v.optional(v.pipe(v.string('must be text'), v.trim(), v.toLowerCase()), ''),
  sort: v.optional(v.picklist(['cpu', 'memory', 'newest'], 'must be cpu, memory or newest'), 'cpu'),
  limit: input.limit,
});

export async function listProcesses(
  query: v.InferInput<typeof processQuery> = {},
): Promise<{ total: number; processes: ProcessRow[] }> {
  const { name, sort, limit } = input.parseInput(processQuery, query);
  const rows = (await usages()).toSorted(ORDERS[sort]).flatMap((usage) => {
    const running = findProcess(usage.pid);
    // Arguments are not searched: that would let a caller spell out a masked secret, one letter at a time.
    return running && `${running.name}\n${running.program ?? ''}`.toLowerCase().includes(name)
      ? [rowOf(running, usage)]
      : [];
  });
  return { total: rows.length, processes: rows.slice(0, limit) };
}

/** Up to half a second old, which is how long the library keeps a listing. */
export async function usages(): Promise<readonly Usage[]> {
  const { list } = await processes();
  if (list.length === 0) throw new GuardError('Guard needs ps to list processes. Put it on PATH.');
  return list;
}

export function rowOf(running: Running, usage: Usage | undefined): ProcessRow {
  return {
    pid: running.pid,
    start_id: running.started,
    parent: running.parent,
    name: running.name,
    command: shortCommand(running),
    user: usage?.user,
    state: running.isStopped ? 'stopped' : usage?.state,
    started: usage?.started,
    cpu_percent: usage && Math.round(usage.cpu * 10) / 10,
    memory_bytes: usage && usage.memRss * 1024,
  };
}
