import type { Caller } from '../../core/call.ts';
import { GuardError } from '../../core/errors.ts';
import type { Decision } from '../../gate/decision.ts';
import type { Judge } from '../../gate/judge.ts';
import type { Confinement } from './confinement.ts';

export interface ConfineOptions {
  /** The decision on the call, once it is allowed or approved. The command gets what that covers. */
  readonly decision?: Decision | undefined;
  /** The environment that the command would get. Only names matter, but for PATH, VIRTUAL_ENV and SSH_AUTH_SOCK. */
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** What the host needs to run the command at all, such as the folder of its shell snapshot. */
  readonly readable?: readonly string[] | undefined;
  readonly writable?: readonly string[] | undefined;
}

/** Compiles the policy for one command, whatever `enforce` says. If it throws, the command must not run. */
export function confine(_judge: Judge, _caller: Caller, _cwd: string, _options: ConfineOptions = {}): Confinement {
  throw new GuardError('the policy cannot be compiled into a sandbox yet');
}
