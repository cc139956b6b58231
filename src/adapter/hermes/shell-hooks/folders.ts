// Where a call would run. A hook is told the folder of Hermes's process, while its shell stays wherever the last
// command left it. So Guard keeps the folders that the shell may be in, and a call must pass from each.
import * as v from 'valibot';
import { analyse } from '../../../analysis/analyse.ts';
import type { Call, Caller } from '../../../core/call.ts';
import { isBackground } from '../../../core/call.ts';
import { digestOf } from '../../../core/digest.ts';
import { type Section, SessionStore } from '../../../gate/session-store.ts';
import type { Hook } from '../../hooks/host.ts';

/** Stands for a folder that cannot be known. */
const LOST = '';
const MAX_FOLDERS = 8;
const END_OF_LINE = 'guard-end-of-line';
/** These go through the terminal backend. All other tools run in Hermes's own process. */
const BACKEND_TOOL = /^(?:terminal|process(?:_manage)?|execute_code|read_file|write_file|patch|search_files)$/;

/** `ends` are the folders that the `latest` command would leave the shell in. */
const schema = v.object({ folders: v.array(v.string()), latest: v.string(), ends: v.array(v.string()) });
const SHELL: Section<v.InferOutput<typeof schema>> = {
  name: 'hermes-shell',
  schema,
  initial: { folders: [], latest: '', ends: [] },
};

export function placeOf(tool: string, caller: Caller, hook: Hook): Pick<Call, 'cwd' | 'otherCwds' | 'remote'> {
  const { gate, payload, env } = hook;
  if (BACKEND_TOOL.test(tool) && (env.TERMINAL_ENV || 'local') !== 'local') return { remote: true };
  const start = [env.TERMINAL_CWD, payload.cwd].map(String).find((folder) => folder.startsWith('/')) ?? LOST;
  const { folders } = new SessionStore(gate.locations).read(caller, SHELL);
  const candidates = tool === 'terminal' && folders.length > 0 ? folders : [...new Set([...folders, start])];
  const [cwd, ...otherCwds] = candidates;
  return candidates.includes(LOST) ? {} : { cwd, otherCwds };
}

/** Until its result is in, an allowed command may or may not have moved the shell. */
export function noteCommand(call: Call, { gate }: Hook): void {
  if (call.tool !== 'terminal' || call.remote || isBackground(call.args)) return;
  const probe = { ...call, args: { ...call.args, command: `${call.args.command}\n\nls -d ${END_OF_LINE}` } };
  const ends = analyse(probe, gate.locations, gate.parts, true).flatMap((access) =>
    access.type === 'command' && access.command.words.at(-1) === END_OF_LINE ? [access.path?.spelt ?? LOST] : [],
  );
  const before = [call.cwd ?? LOST, ...(call.otherCwds ?? [])];
  new SessionStore(gate.locations).update(call, SHELL, ({ folders }) => ({
    folders: few([...folders, ...before, ...ends]),
    latest: call.args.workdir || ends.length === 0 ? '' : digestOf(String(call.args.command)),
    ends: few(ends),
  }));
}

export function noteSuccess(call: Call, { gate }: Hook): void {
  if (call.tool !== 'terminal' || isBackground(call.args)) return;
  new SessionStore(gate.locations).update(call, SHELL, (shell) =>
    shell.latest === digestOf(String(call.args.command)) ? { ...SHELL.initial, folders: shell.ends } : shell,
  );
}

function few(folders: readonly string[]): string[] {
  const distinct = [...new Set(folders)];
  return distinct.length > MAX_FOLDERS ? [LOST] : distinct;
}
