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
import { noteFindings } from './review/memory.ts';
import { masksSecrets, secretsFor, type Worker } from './secrets/known.ts';
import { noteInstructions } from './taint.ts';

const MAX_TALLIED = 20;
/** Several times what any model can take in. */
const MAX_RESULT_LENGTH = 10_000_000;

export interface ResultOptions {
  /** False for a result that goes to a script, which may write it back to a file. Findings are still noted. */
  readonly marks?: boolean | undefined;
}

/** A tool's result with its secrets masked and its planted instructions marked. If this throws, withhold the result. */
export function screenResult(judge: Judge, call: Call, text: string, options: ResultOptions = {}): string {
  return screenParts(judge, call, [text], options).join('');
}

/** The same for a result that is made of several texts. It gets one line in the log. */
export function screenParts(
  judge: Judge,
  call: Call,
  texts: readonly string[],
  { marks = true }: ResultOptions = {},
): string[] {
  return maskAndSearch(judge, call, texts).map(({ text, planted }) => (marks ? markInstructions(text, planted) : text));
}

/** Each text masked, with the instructions planted in it, for a host that shows the notice apart from the result. */
export function maskAndSearch(
  judge: Judge,
  call: Call,
  texts: readonly string[],
): { readonly text: string; readonly planted: readonly Planted[] }[] {
  if (texts.reduce((length, text) => length + text.length, 0) > MAX_RESULT_LENGTH)
    throw new GuardError(`it has more than ${MAX_RESULT_LENGTH} characters; ask for a part of it`);
  const mask = maskerFor(judge, call, () => accessesOf(call, judge));
  const isSearched = judge.parts?.screen.instructions !== 'off';
  const parts = texts.map(mask).map((part) => ({ ...part, planted: isSearched ? findInstructions(part.text) : [] }));
  const [secrets, planted] = [parts.flatMap((part) => part.findings), parts.flatMap((part) => part.planted)];
  noteInstructions(judge, call, planted);
  noteFindings(judge, call, secrets, planted);
  logFindings(judge, call, secrets, planted);
  return parts;
}

/** A reply to the user with its secrets masked. If this throws, withhold the reply. */
export function screenReply(judge: Judge, worker: Worker, text: string): string {
  const masked = maskerFor(judge, worker, () => [])(text);
  logFindings(judge, { ...worker, tool: undefined }, masked.findings, []);
  return masked.text;
}

function maskerFor(judge: Judge, worker: Worker, accesses: () => readonly Access[]): (text: string) => Masked {
  if (!masksSecrets(judge)) return (text) => ({ text, findings: [] });
  const { masker } = secretsFor(judge, worker, accesses());
  return (text) => masker.mask(text);
}

/** After `cd ../api && npm test`, that project's secrets are the ones to look for. */
function accessesOf(call: Call, judge: Judge): Access[] {
  try {
    const mayRun = call.tool === 'terminal' || call.tool.startsWith('mcp__');
    return mayRun ? analyse(call, judge.locations, judge.parts) : [];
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
