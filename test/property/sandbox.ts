// Runs a line for real, where it can reach nothing but a copy of the throwaway home, and tells what it touched.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Home } from '../support/home.ts';

export interface Touch {
  /** The real path, as the line saw it. */
  readonly path: string;
  readonly use: 'read' | 'write';
}

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib64', '/etc'].flatMap((path) => ['--ro-bind-try', path, path]);
const ISOLATION = '--unshare-all --die-with-parent --new-session --cap-drop ALL --dev /dev --proc /proc --tmpfs /tmp';
/** `-y` prints the real path behind each descriptor, and `-z` keeps the calls that succeeded, each on one line. */
const STRACE = 'strace -f --seccomp-bpf -qq -y -z -e trace=/^(open|openat2?|creat)$';
/** A line may never end, such as `tar -h` on a loop of links. What it touched until then still counts. */
const TIME_LIMIT = 5000;

export class Sandbox {
  readonly #home: Home;
  readonly #scratch = mkdtempSync(join(tmpdir(), 'guard-sandbox-'));
  readonly #copy = join(this.#scratch, 'home');
  readonly #trace = mkdtempSync(join(this.#scratch, 'trace-'));
  readonly #confine: (() => string[]) | undefined;
  /** Where lines run, and what that is renewed from. */
  readonly #live: string;
  readonly #original: string;
  #fresh: Map<string, string> | undefined;

  /**
   * Each line finds a fresh home. `confine` gives the words that start Guard's own sandbox, which then stands in for
   * this one: the two cannot be nested.
   */
  constructor(home: Home, confine?: () => string[]) {
    this.#home = home;
    this.#confine = confine;
    [this.#live, this.#original] = confine ? [home.home, this.#copy] : [this.#copy, home.home];
    if (confine) execFileSync('cp', ['-a', home.home, this.#copy]);
  }

  /** The files that strace saw opened, and those that were made, changed, linked, renamed or removed. */
  run(line: string): Touch[] {
    const before = this.#fresh ?? this.#renew();
    const opened = openedFiles(this.#traceOf(line)).filter(({ path }) => before.get(path) !== 'folder');
    const after = this.#fingerprints();
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path) !== after.get(path),
    );
    this.#fresh = changed.length > 0 ? undefined : before;
    return [...opened, ...changed.map((path): Touch => ({ path, use: 'write' }))];
  }

  remove(): void {
    rmSync(this.#scratch, { recursive: true });
  }

  #traceOf(line: string): string {
    const { home, workspace } = this.#home;
    const calls = join(this.#trace, 'calls');
    const mounts = ['--bind', this.#copy, home, '--bind', this.#trace, '/trace', '--chdir', workspace];
    rmSync(calls, { force: true });
    // Hermes, too, hands the line to `eval`.
    const shell = ['bash', '-c', 'eval "set --; $1"', 'bash', line];
    const [program = '', ...args] = this.#confine
      ? ['timeout', '-sKILL', `${TIME_LIMIT / 1000 - 1}`, ...STRACE.split(' '), '-o', calls, ...this.#confine()]
      : ['bwrap', ...SYSTEM, ...ISOLATION.split(' '), ...mounts, ...STRACE.split(' '), '-o', '/trace/calls'];
    const { error, stderr } = spawnSync(program, [...args, ...shell], {
      cwd: workspace,
      env: { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: home, LC_ALL: 'C' },
      stdio: ['ignore', 'ignore', 'pipe'],
      timeout: TIME_LIMIT,
    });
    if (!lstatSync(calls, { throwIfNoEntry: false })?.size)
      throw new Error(`could not trace ${JSON.stringify(line)}: ${error ?? stderr}`);
    return readFileSync(calls, 'utf8');
  }

  #renew(): Map<string, string> {
    rmSync(this.#live, { recursive: true, force: true });
    execFileSync('cp', ['-a', this.#original, this.#live]);
    return this.#fingerprints();
  }

  /** Whatever is done to a file, but for reading it, moves its change time. */
  #fingerprints(folder = '', found = new Map<string, string>()): Map<string, string> {
    for (const name of readdirSync(this.#live + folder)) {
      const path = `${folder}/${name}`;
      const stats = lstatSync(this.#live + path);
      found.set(this.#home.home + path, stats.isDirectory() ? 'folder' : `${stats.ino} ${stats.ctimeMs}`);
      if (!stats.isDirectory()) continue;
      // A line may have shut its owner out of a folder.
      if ((stats.mode & 0o700) !== 0o700) chmodSync(this.#live + path, 0o755);
      this.#fingerprints(path, found);
    }
    return found;
  }
}

/** A file opened only to name it, or a folder to list it, does not count. */
function openedFiles(trace: string): Touch[] {
  return [...trace.matchAll(/^\d+ +(\w+)\(.*", (.*)\) += \d+<(.*)>$/gm)].flatMap(([, call, flags = '', path = '']) => {
    const writes = call === 'creat' || /O_WRONLY|O_RDWR|O_TRUNC/.test(flags);
    return /O_PATH|O_DIRECTORY/.test(flags) ? [] : [{ path, use: writes ? 'write' : 'read' }];
  });
}
