// How strace is started, and how its lines become system calls.

export interface SystemCall {
  readonly name: string;
  /** As strace prints them, with every string in hexadecimal, so that no file name can pass for syntax. */
  readonly args: string;
  /** Undefined when the call has only begun. It is then reported again when it ends. */
  readonly result?: string;
}

/**
 * An io_uring opens and connects without system calls, and the user's keyring is inherited through namespaces.
 * Programs do without both when told that the kernel has none.
 */
const REFUSED = 'io_uring_setup,add_key,request_key,keyctl';
const OPTIONS = [
  '-f',
  '-qq',
  '-xx',
  '-y',
  '-s1024',
  '--signal=none',
  '--seccomp-bpf',
  `--inject=${REFUSED}:error=ENOSYS`,
];

/** The trace goes to strace's standard error. A `?` excuses a call that this processor does not have. */
export function straceFor(calls: readonly string[]): string[] {
  return ['strace', ...OPTIONS, `--trace=${REFUSED},${calls.map((name) => `?${name}`).join(',')}`];
}

export function stringsIn(text: string): string[] {
  return [...text.matchAll(/["<]((?:\\x[0-9a-f]{2})*)[">]/g)].map(([, hex = '']) =>
    Buffer.from(hex.replaceAll('\\x', ''), 'hex').toString(),
  );
}

/** Joins the halves of a call that another process's line has cut in two. */
export class TraceReader {
  readonly #begun = new Map<string, string>();

  /** Undefined for a line that is not understood. */
  read(line: string): SystemCall[] | undefined {
    const [, pid = '', text = ''] = /^(?:\[pid +(\d+)\] )?(.*)$/s.exec(line) ?? [];

    // A thread that starts a program takes over the id of its process.
    const thread = /^\+\+\+ superseded by execve in pid (\d+)/.exec(text)?.[1];
    if (thread && this.#begun.has(thread)) this.#begun.set(pid, this.#take(thread));
    if (/^(\+\+\+ |\?\?\?\(|<\.\.\. \?\?\? resumed>)/.test(text)) return [];

    const [, head, name, args, newPid] =
      /^((\w+)\((.*)) <(?:unfinished|pid changed to (\d+)) \.\.\.>$/.exec(text) ?? [];
    if (head && name) {
      this.#begun.set(newPid ?? pid, head);
      return [{ name, args: args ?? '' }];
    }

    const whole = text.replace(/^<\.\.\. (\w+) resumed>/, (_, resumed) => this.#take(pid) || `${resumed}(`);
    const call = /^(\w+)\((.*)\) += (.+)$/.exec(whole);
    return call?.[1] ? [{ name: call[1], args: call[2] ?? '', result: call[3] }] : undefined;
  }

  #take(pid: string): string {
    const head = this.#begun.get(pid) ?? '';
    this.#begun.delete(pid);
    return head;
  }
}
