import * as v from 'valibot';
import { hashOfValues } from '../../../core/digest.ts';
import { GuardError, messageOf } from '../../../core/errors.ts';
import { localChannel } from '../../../core/locations.ts';
import { carryOut, type Outcome, parseInput, planAction, planText, type Site } from '../../../machine/index.ts';
import { type Promotion, previewPromotion, promoteTrial } from '../../../sandbox/trial/promote.ts';
import { permitsQuietly, Rulings } from '../../../sandbox/trial/rulings.ts';
import { needToRead } from './rights.ts';
import { changeLine, openTrial } from './trial-reports.ts';
import type { Visit } from './visit.ts';

/** An action as it would go just now. Measuring changes nothing. */
export interface Measured {
  readonly summary: string;
  readonly preview: readonly string[];
  /** Why no approval would help. */
  readonly refusal?: string | undefined;
  /** Stands for the exact target. */
  readonly target: string;
  /** Measures again, and throws unless the target is the same and the guardrails still agree. */
  readonly carryOut: () => Promise<Outcome>;
}

const promotionRequest = v.strictObject({ id: v.string(), to: v.optional(v.string()) });

export async function measure(action: string, args: object, visit: Visit): Promise<Measured> {
  if (action === 'promote') return measurePromotion(parseInput(promotionRequest, args), visit);
  const site = siteOf(visit);
  const plan = await planAction({ ...args, action }, site);
  const { summary, refusal, fingerprint } = plan;
  const preview = refusal === undefined ? planText(plan).split('\n').slice(1) : [];
  return { summary, preview, refusal, target: fingerprint, carryOut: () => carryOut(plan, site) };
}

function siteOf(visit: Visit): Site {
  return { locations: visit.locations, protect: visit.protect, policyRefusal: (path) => policyRefusal(path, visit) };
}

/** In quarantine a file is out of reach of the rules on its old path, so it must have been free to read there. */
function policyRefusal(path: string, visit: Visit): string | undefined {
  const write = new Rulings(visit).onFile('write', path);
  if (write.verdict === 'deny') return `${write.reason} (${write.rule}, on ${visit.caller.channel})`;
  for (const caller of [visit.caller, { channel: localChannel() }]) {
    const read = new Rulings({ ...visit, caller }).onFile('read', path);
    if (!permitsQuietly(read, false)) return `it is not free to read on ${caller.channel} (${read.rule})`;
  }
  return undefined;
}

async function measurePromotion(request: v.InferOutput<typeof promotionRequest>, visit: Visit): Promise<Measured> {
  const { id, source } = openTrial(request.id, visit);
  if (source.type !== 'folder' && !request.to) throw new GuardError(`trial ${id} copied no folder; name one as "to"`);
  if (request.to) needToRead(request.to, visit);
  const options = { ...visit, id, to: request.to };
  try {
    const promotion = await previewPromotion(options);
    if (promotion.writes.length === 0) throw new GuardError('it changed no file');
    const target = fingerprintOf(promotion);
    const promote = async (): Promise<Outcome> => {
      const done = await promoteTrial({ ...options, confirm: async (now) => fingerprintOf(now) === target });
      return { done: `Applied the changes of trial ${id} to ${done.target}.` };
    };
    return {
      summary: `promote trial ${id} to ${promotion.target}`,
      preview: previewOf(promotion),
      target,
      carryOut: promote,
    };
  } catch (error) {
    if (!(error instanceof GuardError)) throw error;
    return {
      summary: `promote trial ${id}`,
      preview: [],
      refusal: messageOf(error),
      target: '',
      carryOut: () => Promise.reject(error),
    };
  }
}

function fingerprintOf({ trial, target, writes }: Promotion): string {
  const changes = writes.map(({ ruling, ...change }) => [change, ruling.verdict]);
  return hashOfValues(trial.id, target, changes);
}

/** A long preview is cut, so what matters most comes first. */
function previewOf({ trial: { id, run }, writes, diff }: Promotion): string[] {
  const asked = writes.filter(({ ruling }) => ruling.verdict === 'confirm');
  return [
    `The run was ${run.verdict}${run.exitCode === 0 ? '' : ', and did not succeed'}. This cannot be undone.`,
    `Changes: ${writes.length}. "guard trial show ${id}" prints them in full.`,
    ...run.reasons,
    ...asked.map((write) => `${changeLine(write)} (${write.ruling.rule} asks for confirmation)`),
    ...writes.filter(({ ruling }) => ruling.verdict !== 'confirm').map(changeLine),
    diff.trimEnd(),
  ];
}
