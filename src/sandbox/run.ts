// Runs one command in the sandbox, as if it had been started directly.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, fstatSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants as system, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { hasCode } from '../core/errors.ts';
import { allPids, lineage } from '../core/processes.ts';
import { wrap } from './backend/wrap.ts';
import { explainFailure, type Setting } from './explain.ts';
import { confine } from './plan/confine.ts';

export interface Ending {
  /** 128 + N after signal N. */
  readonly status: number;
  readonly note: string | undefined;
}

const PASSED_ON = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGUSR1'] as const;
/** Below the outer stage come bubblewrap, its process in the sandbox, and then the command. */
const COMMAND_DEPTH = 3;
const KEPT_CHARACTERS = 64_000;
const DRAIN_MS = 100;
const TERMINAL_HINT = "This ran in Hermes Guard's sandbox. To learn whether that made it fail, add 2>&1 | cat.";

export async function runConfined(command: readonly string[], setting: Setting): Promise<Ending> {
  const confinement = confine(setting.judge, setting.caller, setting.cwd, { env: process.env });
  const [program = '', ...args] = [...wrap(confinement), ...command];
  // A terminal stays the command's own, so its errors cannot be read there.
  const errors = isatty(2) ? undefined : new ErrorTap();
  const stdio = [0, errors && isSameFile(1, 2) ? errors.input : 1, errors?.input ?? 2];
  const child = spawn(program, args, { cwd: setting.cwd, stdio });
  for (const signal of PASSED_ON) process.on(signal, () => passOn(signal, child.pid));

  const [code, signal]: (number | NodeJS.Signals | null)[] = await once(child, 'exit');
  const status = typeof signal === 'string' ? 128 + system.signals[signal] : Number(code);
  if (errors) return { status, note: explainFailure(confinement, await errors.finish(), status, setting) };
  return { status, note: status > 0 && status < 128 ? TERMINAL_HINT : undefined };
}

/** bubblewrap passes no signal on. A terminal sends those of its keys to the command itself. */
function passOn(signal: NodeJS.Signals, first: number | undefined): void {
  if (first === undefined || ([0, 1, 2].some(isatty) && (signal === 'SIGINT' || signal === 'SIGQUIT'))) return;
  const isCommand = (pid: number): boolean => lineage(pid)[COMMAND_DEPTH] === first;
  for (const pid of process.platform === 'linux' ? allPids().filter(isCommand) : [first]) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if (!hasCode(error, 'ESRCH')) throw error;
    }
  }
}

function isSameFile(one: number, other: number): boolean {
  const [a, b] = [fstatSync(one), fstatSync(other)];
  return a.dev === b.dev && a.ino === b.ino;
}

/** Copies to standard error, and keeps the end. Node's own pipes are sockets, on which `> /dev/stderr` fails. */
class ErrorTap {
  readonly input: number;
  readonly #output: Socket;
  #text = '';

  constructor() {
    const folder = mkdtempSync(join(tmpdir(), 'guard-run-'));
    const pipe = join(folder, 'errors');
    execFileSync('/usr/bin/mkfifo', [pipe]);
    this.#output = new Socket({ fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
    this.input = openSync(pipe, 'w');
    rmSync(folder, { recursive: true });
    this.#output.on('data', (chunk) => {
      this.#text = (this.#text + chunk).slice(-KEPT_CHARACTERS);
    });
    this.#output.pipe(process.stderr);
    // The command then meets the closed pipe, as it would without Guard.
    process.stderr.on('error', () => this.#output.destroy());
  }

  async finish(): Promise<string> {
    closeSync(this.input);
    if (!this.#output.closed) await Promise.race([once(this.#output, 'close'), sleep(DRAIN_MS, 0, { ref: false })]);
    if (this.#output.destroyed) return this.#text;
    // A background job still holds the pipe, and would die of writing to it once Guard is gone.
    this.#output
      .unpipe()
      .on('data', (chunk) => process.stderr.write(chunk))
      .read();
    spawn('/bin/cat', { stdio: [this.#output, 2, 'ignore'] }).unref();
    this.#output.destroy();
    return this.#text;
  }
}
