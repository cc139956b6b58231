// What the traced code did, gathered from its system calls.
import { basename } from 'node:path';
import { clip } from '../../core/text.ts';
import { type Endpoint, endpointsIn, serverKey, whose } from './observe-network.ts';
import { type SystemCall, straceFor, stringsIn, TraceReader } from './observe-trace.ts';
import type { Connection, Program } from './run-outcome.ts';

const STARTS = ['execve', 'execveat'];
const OPENS = ['open', 'openat', 'openat2', 'creat'];
const CONNECTS = ['connect', 'sendto', 'sendmsg', 'sendmmsg'];
const SERVES = ['bind', 'getsockname'];
const FORKS = ['clone', 'clone3', 'fork', 'vfork'];
/** Calls that can put something beyond the tracer's sight, and the arguments with which they do. */
const BLINDING = new Map([
  ['clone', /CLONE_UNTRACED/],
  ['clone3', /CLONE_UNTRACED/],
  ['seccomp', /NEW_LISTENER/],
  ['ptrace', /^/],
  ['process_vm_writev', /^/],
  // The socket calls of 32-bit programs, where strace does not name them.
  ['socketcall', /^/],
]);

export const TRACER = straceFor([...STARTS, ...OPENS, ...CONNECTS, ...SERVES, ...FORKS, ...BLINDING.keys()]);

const MAX_LISTED = 2000;
const MAX_ARGS = 32;
const MAX_ARG_LENGTH = 200;

export class Observer {
  /** Those of the watched paths that were opened, under whatever name. */
  readonly opened = new Set<string>();
  readonly gaps = new Set<string>();
  /** Counts threads too. */
  forks = 0;
  readonly #trace = new TraceReader();
  readonly #started = new Map<string, Program>();
  readonly #called = new Map<string, Endpoint>();
  readonly #ownServers = new Set<string>();
  readonly #watched: ReadonlySet<string>;
  readonly #launcher: string;
  #launched = false;

  /** All that happens before `launcher` starts is the sandbox being built. */
  constructor(launcher: string, watched: Iterable<string>) {
    this.#launcher = launcher;
    this.#watched = new Set(watched);
  }

  get hasBegun(): boolean {
    return this.#started.size > 0;
  }

  get programs(): Program[] {
    return [...this.#started.values()];
  }

  get connections(): Connection[] {
    return [...this.#called.values()].map((endpoint) => ({ ...endpoint, to: whose(endpoint, this.#ownServers) }));
  }

  read(line: string): void {
    const calls = this.#trace.read(line);
    if (!calls && this.gaps.size < 10) this.gaps.add(`The tracer reported: ${clip(line, 200)}`);
    for (const call of calls ?? []) {
      // When a thread starts a program, strace 6.1 takes the next call for the result, and so misses that call.
      const garbled = /^-1 \(errno \d{5}/.test(call.result ?? '');
      if (garbled) this.gaps.add(`The tracer lost a system call after ${call.name}.`);
      if (STARTS.includes(call.name) && (call.result === '0' || garbled)) this.#noteProgram(call);
      else if (this.#launched) this.#note(call);
    }
  }

  #note({ name, args, result }: SystemCall): void {
    if (BLINDING.get(name)?.test(args)) this.gaps.add(`The command used ${name} in a way that can hide what it does.`);
    if (FORKS.includes(name)) this.forks += 1;
    if (OPENS.includes(name) && result && /^\d/.test(result)) this.#noteOpened(result);
    if (SERVES.includes(name) && result === '0') for (const endpoint of endpointsIn(args)) this.#noteServer(endpoint);
    if (CONNECTS.includes(name)) for (const endpoint of endpointsIn(args)) this.#noteCalled(endpoint);
  }

  #noteProgram({ args: text }: SystemCall): void {
    const listStart = text.indexOf('[');
    // execveat names a folder and a file, or only a descriptor.
    const path = stringsIn(listStart < 0 ? text : text.slice(0, listStart)).findLast(Boolean) ?? '';
    if (!this.#launched) {
      this.#launched = basename(path) === this.#launcher;
      return;
    }
    // A long build keeps its programs on the list, without their arguments.
    const words = listStart >= 0 && this.#started.size < MAX_LISTED / 2 ? stringsIn(text.slice(listStart)) : [];
    const args = words.slice(1, MAX_ARGS + 1).map((word) => clip(word, MAX_ARG_LENGTH));
    const key = [path, ...args].join('\0');
    this.#list(this.#started, key, { path, args, count: (this.#started.get(key)?.count ?? 0) + 1 }, 'programs');
  }

  /** The kernel's name for the new descriptor, so links and relative paths are seen through. */
  #noteOpened(result: string): void {
    const [path] = stringsIn(result);
    if (path === undefined) this.gaps.add('The command opened a file whose name could not be learnt.');
    else if (this.#watched.has(path)) this.opened.add(path);
  }

  #noteServer(endpoint: Endpoint): void {
    if (this.#ownServers.size < 100_000) this.#ownServers.add(serverKey(endpoint));
  }

  #noteCalled(endpoint: Endpoint): void {
    this.#list(this.#called, `${endpoint.address} ${endpoint.port}`, endpoint, 'addresses');
  }

  #list<T>(list: Map<string, T>, key: string, item: T, what: string): void {
    if (list.has(key) || list.size < MAX_LISTED) list.set(key, item);
    else this.gaps.add(`Only the first ${MAX_LISTED} ${what} are listed.`);
  }
}
