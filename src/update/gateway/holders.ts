import { existsSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { inspect, lineage, pidsHolding } from '../../core/processes.ts';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import type { Gateway } from './record.ts';
import { gatewayProcess } from './runtime-files.ts';

/**
 * A terminal session or a dashboard would go on writing to a database that was replaced under it.
 * `toBeStopped` are let off, with their children, so that the refusal can come before anything is stopped.
 */
export function refuseOtherHolders(databases: readonly string[], toBeStopped: readonly Gateway[] = []): void {
  const files = databases
    .flatMap((path) => [path, `${path}-wal`, `${path}-shm`])
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
  const gateways = toBeStopped.flatMap(({ home }) => gatewayProcess(home)?.pid ?? []);
  const holders = pidsHolding(files)
    .filter((pid) => pid !== process.pid && !lineage(pid).some((ancestor) => gateways.includes(ancestor)))
    .flatMap((pid) => inspect(pid) ?? []);
  if (holders.length === 0) return;

  // Later words can be a prompt or a token.
  const names = holders.map(({ pid, words }) => {
    const programs = words.slice(0, 2).map((word) => basename(word));
    return `pid ${pid} (${printable(programs.join(' '))})`;
  });
  throw new UpdateError(
    `Hermes's databases are open in ${names.join(', ')}. Close Hermes's sessions and dashboards, then try again.`,
  );
}
