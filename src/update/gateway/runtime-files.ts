// The files through which a gateway says who it is and how it is doing.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { inspect, type Process, startedAt } from '../../core/processes.ts';
import { readJson } from '../../core/read-json.ts';

const Pid = v.pipe(v.number(), v.integer(), v.minValue(1));
const Identity = v.object({ pid: Pid, start_time: v.nullish(v.number()) });
/** Early releases wrote the bare number. */
const PidFile = v.union([
  Identity,
  v.pipe(
    Pid,
    v.transform((pid) => ({ pid, start_time: null })),
  ),
]);
const Platform = v.object({ state: v.nullish(v.string()), updated_at: v.nullish(v.string()) });
const StateFile = v.object({
  pid: Pid,
  gateway_state: v.nullish(v.string()),
  exit_reason: v.nullish(v.string()),
  platforms: v.fallback(v.record(v.string(), Platform), {}),
});

export interface Status {
  readonly pid: number;
  readonly isUp: boolean;
  readonly hasFailed: boolean;
  readonly reason: string | undefined;
  readonly connected: string[];
}

/** The profile's live gateway. The files outlast a crash, by when the pid can be another program's. */
export function gatewayProcess(home: string): Process | undefined {
  for (const name of ['gateway.pid', 'gateway.lock', 'gateway_state.json']) {
    const record = readJson(join(home, name), PidFile);
    const found = record && inspect(record.pid);
    if (!found) continue;
    if (record.start_time ? startedAt(found, record.start_time) : looksLikeGateway(found)) return found;
  }
  return undefined;
}

/** The last report, which can be from a gateway that has ended. */
export function statusOf(home: string): Status | undefined {
  const file = readJson(join(home, 'gateway_state.json'), StateFile);
  if (!file) return undefined;
  // A platform's entry is left over from earlier runs, even one that this run never loaded.
  const runBegan = Math.floor(statSync(join(home, 'gateway.pid'), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const connected = Object.entries(file.platforms)
    .filter(([, { state, updated_at }]) => state === 'connected' && Date.parse(updated_at ?? '') >= runBegan)
    .map(([name]) => name);
  return {
    pid: file.pid,
    isUp: file.gateway_state === 'running' || file.gateway_state === 'degraded',
    hasFailed: file.gateway_state === 'startup_failed',
    reason: file.exit_reason ?? undefined,
    connected,
  };
}

/** Without this, Hermes takes the signal that follows for a crash. */
export function announceStop(home: string, { pid }: Process): void {
  const marker = { target_pid: pid, stopper_pid: process.pid, written_at: new Date().toISOString() };
  try {
    writeFileSync(join(home, '.gateway-planned-stop.json'), JSON.stringify(marker));
  } catch {
    // A full disk must not keep a gateway from being stopped.
  }
}

function looksLikeGateway({ words }: Process): boolean {
  return words.includes('gateway') && words.some((word) => /(^|\/)hermes(_cli[./]main(\.py)?)?$/.test(word));
}
