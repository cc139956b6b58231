import { hashOfValues } from '../../core/digest.ts';
import { GuardError, messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { blockAddress } from './block.ts';
import { quarantine } from './quarantine.ts';
import { type ActionRequest, parseRequest } from './request.ts';
import { closePort, kill, suspend } from './signals.ts';
import { type Outcome, Refusal, type Site, type Step } from './step.ts';

const REVERSIBLE: readonly ActionRequest['action'][] = ['suspend', 'block_address', 'quarantine'];

export interface Plan {
  readonly request: ActionRequest;
  readonly summary: string;
  readonly preview: readonly string[];
  readonly reversible: boolean;
  /** Why a guardrail refuses. There is then nothing to approve. */
  readonly refusal?: string;
  /** Stands for the action and its exact target, and not for figures in the preview that move by themselves. */
  readonly fingerprint: string;
}

/** Changes nothing. Throws if the arguments are malformed. */
export async function planAction(given: unknown, site: Site): Promise<Plan> {
  const request = parseRequest(given);
  const known = { request, reversible: REVERSIBLE.includes(request.action) };
  try {
    const step = await stepFor(request, site);
    const [summary, preview] = [printable(step.summary), step.preview.map(printable)];
    return { ...known, summary, preview, fingerprint: fingerprintOf(request, step) };
  } catch (error) {
    const summary = printable(Object.values(request).join(' ').trim());
    return { ...known, summary, preview: [], refusal: printable(messageOf(error)), fingerprint: '' };
  }
}

/** For a plan that a person has approved. Getting that approval, and logging, are the caller's job. */
export async function carryOut(approved: Pick<Plan, 'request' | 'fingerprint'>, site: Site): Promise<Outcome> {
  try {
    const request = parseRequest(approved.request);
    const step = await stepFor(request, site);
    if (fingerprintOf(request, step) !== approved.fingerprint)
      throw new Refusal('the target has changed since the preview, so nothing was done; look again, and ask again');
    const outcome = await step.run();
    return { ...outcome, done: printable(outcome.done) };
  } catch (error) {
    throw new GuardError(printable(messageOf(error)), { cause: error });
  }
}

export function planText({ summary, preview, refusal, reversible }: Plan): string {
  if (refusal !== undefined) return `${summary}\nRefused, whoever approves: ${refusal}.`;
  const undoing = reversible ? 'A person can take this back with "guard undo".' : 'This cannot be undone.';
  return [summary, ...preview, 'No guardrail objects.', undoing].join('\n');
}

async function stepFor(request: ActionRequest, site: Site): Promise<Step> {
  switch (request.action) {
    case 'kill':
      return kill(request, site);
    case 'suspend':
      return suspend(request, site);
    case 'close_port':
      return closePort(request, site);
    case 'block_address':
      return blockAddress(request, site);
    case 'quarantine':
      return quarantine(request, site);
  }
}

function fingerprintOf({ action }: ActionRequest, { identity }: Step): string {
  return hashOfValues(action, identity);
}
