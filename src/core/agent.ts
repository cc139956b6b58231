// Whether this process was started by the agent. It backs up the built-in denial, for code that analysis cannot read.
import { basename } from 'node:path';
import { GuardError } from './errors.ts';
import { type Host, installations } from './guarded-hosts.ts';
import { locate } from './locations.ts';
import { environmentOf, inspect, lineage, readProc } from './processes.ts';

/** The plugin's mark.py leaves both marks on Hermes, and all that it starts inherits them. */
const MARK_VARIABLE = 'HERMES_GUARD_AGENT';
/** Linux ignores this limit, and keeps it through `env -i`, `setsid` and the death of a parent. */
const MARK_LIMIT = /^Max file locks +\S+ +1751479917 /m;
const HERMES_PROGRAM = /^(?:hermes(?:-agent|-acp)?|hermes_cli\.main|gateway\.run)$/;
const HOST_PROGRAMS: readonly { host: Host; title: string; program: RegExp }[] = [
  { host: 'claude', title: 'Claude Code', program: /(?:^|\/)claude(?:\.exe|-code\/cli\.js|\/versions\/[^/]+)?$/ },
  { host: 'codex', title: 'Codex', program: /(?:^|\/)codex(?:\.js|-(?:x86_64|aarch64)-[\w-]+)?$/ },
  // Not the editor, whose terminals are a person's too.
  { host: 'cursor', title: 'Cursor', program: /(?:^|\/)cursor-agent(?:\/versions\/.+)?$/ },
];

/** For what only a person may do. `what` names it, as in `guard grant`. */
export function refuseInsideAgent(what: string): void {
  const sign = signOfAgent();
  if (sign) throw new GuardError(`"${what}" is not for the agent to run, and ${sign}. Run it in your own terminal.`);
}

/** What shows that the agent started this process, if anything does. */
export function signOfAgent(): string | undefined {
  return signOfHermes() ?? lineage(process.ppid).map(signOfHost).find(Boolean);
}

/** Whether the process at the other end of stdio may be a script of an agent's, and not a host that asks its user. */
export function mayBeStartedByScript(): boolean {
  return signOfHermes() !== undefined || (signOfAgent() !== undefined && signOfHost(process.ppid) === undefined);
}

/** Only a host that Guard stands in counts: any other may be asked to set Guard up. */
function signOfHost(pid: number): string | undefined {
  const [program = '', ...args] = inspect(pid)?.words ?? [];
  const script = /^node(?:js)?$/.test(basename(program)) ? args.find((word) => !word.startsWith('-')) : program;
  const found = HOST_PROGRAMS.find((each) => each.program.test(script ?? ''));
  if (!found || !installations(locate({}, environmentOf(pid))).some(({ host }) => host === found.host))
    return undefined;
  return `this process comes from ${found.title}, by way of process ${pid}`;
}

function signOfHermes(): string | undefined {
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
