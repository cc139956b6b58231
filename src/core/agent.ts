// Whether this process was started by the agent. It backs up the built-in denial, for code that analysis cannot read.
import { basename } from 'node:path';
import { GuardError } from './errors.ts';
import { environmentOf, inspect, lineage, readProc } from './processes.ts';

/** The plugin's mark.py leaves both marks on Hermes, and all that it starts inherits them. */
const MARK_VARIABLE = 'HERMES_GUARD_AGENT';
/** Linux ignores this limit, and keeps it through `env -i`, `setsid` and the death of a parent. */
const MARK_LIMIT = /^Max file locks +\S+ +1751479917 /m;
const HERMES_PROGRAM = /^(?:hermes(?:-agent|-acp)?|hermes_cli\.main|gateway\.run)$/;

/** For what only a person may do. `what` names it, as in `guard grant`. */
export function refuseInsideAgent(what: string): void {
  const sign = signOfAgent();
  if (sign) throw new GuardError(`"${what}" is not for the agent to run, and ${sign}. Run it in your own terminal.`);
}

/** What shows that the agent started this process, if anything does. */
export function signOfAgent(): string | undefined {
  if (process.env[MARK_VARIABLE] || MARK_LIMIT.test(readProc(process.pid, 'limits')))
    return 'this process comes from Hermes';
  const ancestor = lineage(process.ppid).find(
    (pid) => environmentOf(pid)?.[MARK_VARIABLE] || isHermes(inspect(pid)?.words ?? []),
  );
  return ancestor === undefined ? undefined : `this process comes from Hermes, by way of process ${ancestor}`;
}

/** Only the program counts: `sudo -u hermes` and `tmux new -s hermes` are a person's. */
export function isHermes([program = '', ...args]: readonly string[]): boolean {
  const script = /^python/i.test(basename(program)) ? args.find((word) => !word.startsWith('-')) : program;
  return HERMES_PROGRAM.test(basename(script ?? ''));
}
