import type { Verdict } from './access.ts';

/** Who is asking. */
export interface Caller {
  /** A platform name in lower case: `cli`, `telegram`, `cron`, or `unknown` when it could not be learnt. */
  readonly channel: string;
  readonly sessionId?: string | undefined;
  readonly user?: string | undefined;
  /** Each run gets a new session (cron, `hermes -z`), so a session grant would be of no use. */
  readonly oneShot?: boolean | undefined;
}

/** One tool call, with Hermes's tool and argument names. */
export interface Call extends Caller {
  readonly tool: string;
  readonly args: Readonly<Record<string, unknown>>;
  /** The same for all calls that answer one message of the user's. */
  readonly turnId?: string | undefined;
  /** The absolute working folder. Without one, relative paths are unknown targets. */
  readonly cwd?: string | undefined;
  /** Other folders that the host may start from. The call must pass from each. */
  readonly otherCwds?: readonly string[] | undefined;
  /** What `~` means to the tool, where the host gives it a home of its own. */
  readonly home?: string | undefined;
  /** The call runs on another machine or in a container, so this file system says nothing about its paths. */
  readonly remote?: boolean | undefined;
  /** The host's shell may run ugrep for `grep`. */
  readonly hasUgrep?: boolean | undefined;
  /** What the Watcher made of it. It can only tighten, and a pending request keeps it. */
  readonly opinion?: Opinion | undefined;
}

export interface Opinion {
  readonly verdict: Verdict;
  readonly reason: string;
  /** The Watcher gave no usable answer. */
  readonly failed?: boolean | undefined;
}

/** Hermes turns text into a boolean only after the call has been judged. */
export function isBackground({ background }: Call['args']): boolean {
  return /^true$/i.test(String(background).trim());
}
