// The sandbox for Hermes's commands. The plugin learns what a command needs only as it starts, after the decision.

import { dirname, join } from 'node:path';
import { nanoid } from 'nanoid';
import type { Call } from '../../core/call.ts';
import { canonicalise } from '../../core/paths.ts';
import { makePrivateFolder } from '../../core/private-folder.ts';
import type { Decision } from '../../gate/decision.ts';
import type { Judge } from '../../gate/judge.ts';
import { findBackend } from '../../sandbox/backend/find.ts';
import { wrap } from '../../sandbox/backend/wrap.ts';
import { explainFailure } from '../../sandbox/explain.ts';
import { confine } from '../../sandbox/plan/confine.ts';
import type { Confined, Reach, Region } from '../../sandbox/plan/confinement.ts';
import { loanFor } from '../../sandbox/plan/credentials.ts';
import { whyUnconfined } from '../../sandbox/plan/unconfined.ts';
import { keptExports, NO_EXPORTS } from './kept-exports.ts';
import type { Enforced, Launch, Request } from './wire.ts';

interface Run {
  readonly decision?: Decision | undefined;
  readonly started?: { readonly confined: Confined; readonly cwd: string };
}

const CONFINED_TOOLS = ['terminal', 'execute_code'];
const MAX_RUNS = 64;
const WITHOUT_EXPORTS =
  'Hermes Guard lent this command credentials, so its programs did not inherit most earlier exports. Set what they need in the command.';
const UNCONFINED = { type: 'unconfined' } as const;

/** By ticket. A run that is forgotten gets nothing that was approved for it. */
const runs = new Map<string, Run>();

export function enforcedOn(call: Call, decision: Decision, judge: Judge): Enforced | undefined {
  const { enforce } = judge;
  if (enforce === 'off') return undefined;
  const enforced = { required: enforce === 'required', shells: shellsFolder(judge) };
  if (!isConfinable(call)) return enforced;
  const ticket = nanoid();
  remember(ticket, { decision });
  return { ...enforced, ticket };
}

/** For whoever is asked to approve the call. */
export function unconfinedWarning(call: Call, decision: Decision, judge: Judge): string | undefined {
  const reason = judge.enforce !== 'off' && isConfinable(call) && whyUnconfined(decision);
  return reason ? `Runs outside the sandbox, without its exports: ${reason}.` : undefined;
}

/** Throws where the command must not run. */
export function launchOf(request: Extract<Request, { op: 'confine' }>, judge: Judge): Launch {
  const { call, ticket, cwd, env, readable, socket, snapshot } = request;
  const { enforce } = judge;
  if (enforce === 'off' || !isConfinable(call) || (enforce === 'auto' && findBackend().name === 'none'))
    return UNCONFINED;

  const shells = shellsFolder(judge);
  makePrivateFolder(shells);
  const decision = runs.get(ticket)?.decision;
  const planned = confine(judge, call, cwd, { decision, env, readable });
  if (planned.type === 'unconfined') return UNCONFINED;

  const isLent = isLentCredentials(decision);
  const own = snapshot && !isLent ? [shellRegion(dirname(snapshot), 'writable')] : [];
  const kept = snapshot && isLent ? keptExports(snapshot, String(call.args.command), env) : NO_EXPORTS;
  if (kept.doubtful.length > 0) return { type: 'refused', message: doubtfulExports(kept.doubtful) };
  const confined = {
    ...planned,
    regions: [...planned.regions, shellRegion(shells, 'hidden'), ...own],
    variables: { ...kept.exported, ...planned.variables },
    sockets: socket ? [...planned.sockets, socket] : planned.sockets,
  };
  remember(ticket, { decision, started: { confined, cwd } });
  const { withheld, variables } = confined;
  const expanded = Object.fromEntries(
    Object.entries(kept.expanded).filter(([name]) => !Object.hasOwn(variables, name)),
  );
  return { type: 'confined', prefix: wrap(confined), withheld, variables, expanded };
}

/** Run without them, the command would mean something else than was approved. */
function doubtfulExports(names: readonly string[]): string {
  const variables = names.map((name) => `$${name}`).join(', ');
  return `Hermes Guard did not run this: it would be lent credentials, and the exported value of ${variables} could be taken for an option or for code. Write the value in the command itself.`;
}

/** Empty when nothing points to the sandbox. */
export function failureNote(
  { call, ticket, output, status }: Extract<Request, { op: 'explain' }>,
  judge: Judge,
): string {
  const { decision, started } = runs.get(ticket) ?? {};
  if (!started) return '';
  const note = explainFailure(started.confined, output, status, { judge, caller: call, cwd: started.cwd });
  return note ?? (status !== 0 && isLentCredentials(decision) ? WITHOUT_EXPORTS : '');
}

function isLentCredentials(decision: Decision | undefined): boolean {
  const { files, variables } = loanFor(decision);
  return files.length + variables.length > 0;
}

function isConfinable({ tool, remote }: Call): boolean {
  return CONFINED_TOOLS.includes(tool) && !remote;
}

/** One for all profiles, so that none can read another's. */
function shellsFolder({ locations }: Judge): string {
  return join(locations.hermesRoot, 'guard', 'shells');
}

function shellRegion(folder: string, reach: Reach): Region {
  return { path: canonicalise(folder), isFolder: true, reach, rule: 'builtin:shell-state' };
}

function remember(ticket: string, run: Run): void {
  runs.set(ticket, run);
  const [oldest] = runs.keys();
  if (runs.size > MAX_RUNS && oldest) runs.delete(oldest);
}
