// The third tier: each call is measured, shown to a person, and done only on their yes.
import * as v from 'valibot';
import { appendToLog } from '../../../audit/log.ts';
import { messageOf } from '../../../core/errors.ts';
import { maskFor } from '../../../gate/secrets/known.ts';
import type { Consent } from '../../../grants/consent-store.ts';
import { type Outcome, Refusal } from '../../../machine/index.ts';
import { type Measured, measure } from './actions.ts';
import { choice, path, pid, port, protocol, text, trialId, wholeNumber } from './arguments.ts';
import { needConsent } from './consent.ts';
import { defineTool, type Tool } from './tool.ts';
import type { Visit } from './visit.ts';

const ASKS = "Needs the user's approval on every call.";
const UNDO = 'The user can undo it.';

const startId = v.optional(wholeNumber('From a listing; guards against a reused pid.', Number.MAX_SAFE_INTEGER, 0));
const address = text('A public IP address.');
const file = path('The file.');
const to = v.optional(path('The folder to change, if not the one that was copied.'));

const ACTIONS = [
  ['kill_process', 'kill', 'Ends a process.', { pid, start_id: startId }],
  ['suspend_process', 'suspend', `Freezes a process. ${UNDO}`, { pid, start_id: startId }],
  ['close_port', 'close_port', 'Ends the processes that listen on a port.', { port, protocol }],
  ['block_address', 'block_address', `Blocks traffic to and from an address, with nftables. ${UNDO}`, { address }],
  ['quarantine_file', 'quarantine', `Moves a file to where it cannot run. ${UNDO}`, { path: file }],
  ['promote_trial', 'promote', "Applies a trial's changes to the real folder, all or none.", { id: trialId, to }],
] as const;

export const CONTROL: readonly Tool[] = ACTIONS.map(([name, action, purpose, input]) =>
  defineTool<v.ObjectEntries>('control', {
    name,
    description: `${purpose} ${ASKS}`,
    input,
    run: async (args, visit) => control(action, await measure(action, args, visit), visit),
  }),
);

export const PREVIEW_ACTION: Tool = defineTool('observe', {
  name: 'preview_action',
  description: "What a control tool would do, and whether a guardrail refuses it. Give that tool's own arguments too.",
  input: {
    tool: choice(ACTIONS.map(([name]) => name)),
    ...v.partial(v.object({ pid, start_id: startId, port, protocol, address, path: file, id: trialId, to })).entries,
  },
  run: async ({ tool, ...args }, visit) => {
    const [, action = ''] = ACTIONS.find(([name]) => name === tool) ?? [];
    const { summary, preview, refusal } = await measure(action, args, visit);
    return { summary, preview, refusal };
  },
});

async function control(action: string, measured: Measured, visit: Visit): Promise<Outcome> {
  const { summary, preview, target, refusal, carryOut } = measured;
  const log = (outcome: string, detail: string, more: Partial<Consent & Pick<Outcome, 'undo'>> = {}): void => {
    const { channel, sessionId } = visit.call;
    const mask = maskFor(visit.gate, visit.call);
    // A summary starts with its verb, and so does the log's line.
    const object = mask(summary).replace(/^\S+ /, '');
    const entry = { channel, session_id: sessionId, action, target: object, outcome, detail: mask(detail) };
    appendToLog(visit.locations.log, 'control', { ...entry, ...more });
  };
  if (refusal !== undefined) {
    log('refused', refusal);
    throw new Error(`${summary}: refused, whoever approves: ${refusal}`);
  }
  const consent = await needConsent(visit, { rule: 'builtin:control', summary, preview, target });
  const outcome = await carryOut().catch((error: unknown) => {
    log(error instanceof Error && error.cause instanceof Refusal ? 'refused' : 'failed', messageOf(error), consent);
    throw error;
  });
  try {
    log('done', outcome.done, { ...consent, ...(outcome.undo && { undo: outcome.undo }) });
    return outcome;
  } catch (error) {
    // The agent must not be told that it failed.
    return { ...outcome, done: `${outcome.done} It is not in the log: ${messageOf(error)}` };
  }
}
