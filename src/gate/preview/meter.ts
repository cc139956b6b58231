import { spawnSync } from 'node:child_process';
import { elapsedMs } from '../../core/clock.ts';

/** Hermes is waiting for the ruling that carries the preview. */
const TIME_LIMIT_MS = 1500;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const TOO_SLOW = 'it takes too long';

/** Its message is fit to show: it quotes nothing that was read. */
export class Unmeasurable extends Error {}

/** What the measurements of one call share: a deadline, and what may be named. */
export class Meter {
  readonly mayRead: (path: string) => boolean;
  readonly mask: (text: string) => string;
  readonly #home: string;
  readonly #deadline = elapsedMs() + TIME_LIMIT_MS;

  constructor(mayRead: (path: string) => boolean, home: string, mask: Meter['mask']) {
    this.mask = mask;
    this.mayRead = mayRead;
    this.#home = home;
  }

  /** Throws once the time is up. */
  timeLeft(): number {
    const left = Math.floor(this.#deadline - elapsedMs());
    if (left <= 0) throw new Unmeasurable(TOO_SLOW);
    return left;
  }

  /** What a program prints. Undefined for status 1, by which git, ps and pgrep say that they found nothing. */
  ask(program: string, args: readonly string[], variables: Readonly<Record<string, string>> = {}): string | undefined {
    const { status, stdout, signal } = spawnSync(program, args, {
      // Away from the agent's folders, in case PATH has a relative entry.
      cwd: '/',
      env: { PATH: process.env.PATH, HOME: this.#home, ...variables },
      stdio: ['ignore', 'pipe', 'ignore'],
      encoding: 'utf8',
      timeout: this.timeLeft(),
      killSignal: 'SIGKILL',
      maxBuffer: MAX_OUTPUT_BYTES,
    });
    if (status === 0) return stdout;
    if (status === 1) return undefined;
    throw new Unmeasurable(signal ? TOO_SLOW : `${program} gave no answer`);
  }
}
