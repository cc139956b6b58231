import { basename } from 'node:path';
import { inspect, type Process, procLink, readProc } from '../core/processes.ts';

const COMMAND_SHOWN = 200;

export interface Running extends Process {
  readonly name: string;
  /** The file that it runs. Unknown for another user's process, and without /proc. */
  readonly program: string | undefined;
  readonly isStopped: boolean;
}

export function findProcess(pid: number): Running | undefined {
  const found = inspect(pid);
  const status = (field: string): string | undefined =>
    new RegExp(`^${field}:\\t(.*)`, 'm').exec(readProc(pid, 'status'))?.[1];
  // A thread has an id of its own, but a signal to it reaches the whole process.
  if (!found || Number(status('Tgid') ?? pid) !== pid) return undefined;
  return {
    ...found,
    name: status('Name') ?? basename(found.words[0] ?? ''),
    program: procLink(pid, 'exe'),
    isStopped: status('State')?.startsWith('T') ?? false,
  };
}

export function labelOf({ name, pid }: Pick<Running, 'name' | 'pid'>): string {
  return `${name} (${pid})`;
}

/** Cut between words, since half a secret could not be recognised and masked. */
export function shortCommand({ words }: Process): string {
  const command = words.join(' ');
  if (command.length <= COMMAND_SHOWN) return command;
  return `${command.slice(0, command.lastIndexOf(' ', COMMAND_SHOWN) + 1)}…`;
}
