import { resolve } from 'node:path';
import type { Call } from '../core/call.ts';
import { GuardError, messageOf } from '../core/errors.ts';
import { expandHome, localChannel } from '../core/locations.ts';
import { isRecord, printable } from '../core/text.ts';
import { type Decision, refusal } from './decision.ts';
import type { Judge } from './judge.ts';

/** One call, as a line of `guard check --batch` gives it. Tool and argument names are Hermes's. */
export interface Request {
  readonly tool: string;
  readonly args?: Readonly<Record<string, unknown>> | undefined;
  /** Default: this process's working folder. */
  readonly cwd?: string | undefined;
  /** Default: `HERMES_GUARD_CHANNEL`, or `cli`. */
  readonly channel?: string | undefined;
  readonly session_id?: string | undefined;
  readonly user?: string | undefined;
}

export function callOf(request: unknown, userHome: string): Call {
  if (!isRecord(request)) throw new GuardError('a request is a JSON object');
  // Passing over `Channel` or `sessionId` would answer for another caller than the one meant.
  const given = (key: string): unknown =>
    request[key] ?? Object.entries(request).find(([name]) => plainKey(name) === plainKey(key))?.[1];
  const field = (key: string): string | undefined => {
    const value = given(key) ?? undefined;
    if (value === undefined || typeof value === 'string' || Number.isSafeInteger(value)) return value?.toString();
    throw new GuardError(`"${key}" must be text`);
  };
  const args = given('args') ?? {};
  if (!isRecord(args)) throw new GuardError('"args" must be an object');
  const cwd = expandHome(field('cwd') ?? '.', userHome);
  return {
    tool: field('tool') ?? '',
    args,
    cwd: cwd.startsWith('/') ? cwd : resolve(cwd),
    channel: (field('channel') ?? localChannel()).trim().toLowerCase() || 'unknown',
    sessionId: field('session_id') || undefined,
    user: field('user') || undefined,
  };
}

function plainKey(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}

/** A request that cannot be read is denied. */
export function checkRequest(judge: Judge, read: () => unknown): Decision {
  try {
    return judge.check(callOf(read(), judge.locations.userHome));
  } catch (error) {
    const example = 'Send one JSON object a line, such as {"tool":"read_file","args":{"path":"README.md"}}.';
    return refusal({ channel: 'unknown' }, 'malformed-call', printable(messageOf(error)), example);
  }
}
