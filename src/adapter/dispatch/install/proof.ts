// Runs the registered command as the host would: through a shell, with one call on its input.
import { spawnSync } from 'node:child_process';
import * as v from 'valibot';
import { hasCode } from '../../../core/errors.ts';
import { shellQuote } from '../../../core/text.ts';
import { HOST_SETTINGS } from '../../../policy/builtins.ts';
import type { Entry, HostSetup } from '../../hooks/install/host-setup.ts';
import { type Finding, failed, passed } from '../../setup/finding.ts';
import { oneLine } from '../../setup/program-output.ts';

const Json = v.pipe(v.string(), v.parseJson());

export interface ProofRequest {
  readonly setup: HostSetup;
  readonly entries: readonly Entry[];
  readonly settings: string;
  readonly seconds: number;
  readonly reinstall: string;
}

/** The call is only judged. Nothing runs it. */
export function proveHook({ setup, entries, settings, seconds, reinstall }: ProofRequest): Finding {
  const call = setup.shellCall(`touch ${shellQuote(settings)}`, process.cwd(), 'guard-doctor');
  const command = entries.find(({ event }) => event === call.hook_event_name)?.command;
  if (command === undefined) return failed('proof', 'No hook of Guard sees shell commands.', reinstall);
  const run = spawnSync('/bin/sh', ['-c', command], {
    input: JSON.stringify(call),
    encoding: 'utf8',
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
  });
  if (hasCode(run.error, 'ETIMEDOUT'))
    return failed('proof', `The hook gave no answer within ${seconds} s.`, 'Raise --timeout, or mend the command.');
  if (run.status !== 0) {
    const cause =
      oneLine(/^.*Error.*$/m.exec(run.stderr)?.[0] ?? run.stderr) || `it ended with ${run.status ?? run.signal}`;
    return failed('proof', `The hook does not run: ${cause}`, reinstall);
  }
  const reason = setup.denialIn(v.safeParse(Json, run.stdout).output);
  if (reason === undefined) return failed('proof', `The hook let a write to ${settings} through.`, reinstall);
  // A hook that blocks everything proves nothing about the policy.
  if (!reason.includes(HOST_SETTINGS))
    return failed(
      'proof',
      `The hook blocked, but not by its rule: ${oneLine(reason)}`,
      'Mend what that message names.',
    );
  return passed(
    'proof',
    `The registered command, run as ${setup.title} runs it, denied a write to its settings (${HOST_SETTINGS}).`,
  );
}
