// Screens what the agent is about to see, and what it is about to say.
import { analyse } from '../analysis/analyse.ts';
import type { Tally } from '../audit/entry.ts';
import { appendToLog } from '../audit/log.ts';
import type { Access } from '../core/access.ts';
import type { Call, Caller } from '../core/call.ts';
import { GuardError } from '../core/errors.ts';
import { findInstructions } from '../screen/instructions/find.ts';
import { markInstructions } from '../screen/instructions/mark.ts';
import type { Planted } from '../screen/instructions/planted.ts';
import type { Masked, SecretFinding } from '../screen/secrets/masker.ts';
import type { Judge } from './judge.ts';
import { noteFindings } from './review-memory.ts';
import { masksSecrets, secretsFor, type Worker } from './secrets/known.ts';
import { noteInstructions } from './taint.ts';

const MAX_TALLIED = 20;

export interface ResultOptions {
  /** False for a result that goes to a script, which may write it back to a file. Findings are still noted. */
  readonly marks?: boolean | undefined;
}

/** A tool's result with its secrets masked and its planted instructions marked. If this throws, withhold the result. */
export function screenResult(judge: Judge, call: Call, text: string, { marks = true }: ResultOptions = {}): string {
  const masked = mask(judge, call, text, () => accessesOf(call, judge));
  const planted = judge.parts?.screen.instructions === 'off' ? [] : findInstructions(masked.text);
  noteInstructions(judge, call, planted);
  noteFindings(judge, call, masked.findings, planted);
  logFindings(judge, call, masked.findings, planted);
  return marks && planted.length > 0 ? markInstructions(masked.text, planted) : masked.text;
}

/** A reply to the user with its secrets masked. If this throws, withhold the reply. */
export function screenReply(judge: Judge, worker: Worker, text: string): string {
  const masked = mask(judge, worker, text, () => []);
  logFindings(judge, { ...worker, tool: undefined }, masked.findings, []);
  return masked.text;
}

function mask(judge: Judge, worker: Worker, text: string, accesses: () => readonly Access[]): Masked {
  return masksSecrets(judge) ? secretsFor(judge, worker, accesses()).masker.mask(text) : { text, findings: [] };
}

/** After `cd ../api && npm test`, that project's secrets are the ones to look for. */
function accessesOf(call: Call, judge: Judge): Access[] {
  try {
    return call.tool === 'terminal' ? analyse(call, judge.locations, judge.parts?.programs) : [];
  } catch (error) {
    // A call that cannot be analysed was denied, and ran nowhere.
    if (error instanceof GuardError) return [];
    throw error;
  }
}

function logFindings(
  { locations }: Judge,
  { channel, sessionId, user, tool }: Caller & { readonly tool: string | undefined },
  secrets: readonly SecretFinding[],
  planted: readonly Planted[],
): void {
  if (secrets.length === 0 && planted.length === 0) return;
  const found = { secrets: tally(secrets), instructions: tally(planted) };
  appendToLog(locations.log, 'screen', { channel, session_id: sessionId, user, tool, ...found });
}

function tally(findings: readonly Omit<Tally[number], 'count'>[]): Tally {
  const rows = new Map<string, Tally[number]>();
  for (const { kind, name, source } of findings) {
    const key = `${kind} ${name} ${source}`;
    rows.set(key, { kind, name, source, count: (rows.get(key)?.count ?? 0) + 1 });
  }
  return [...rows.values()].slice(0, MAX_TALLIED);
}
