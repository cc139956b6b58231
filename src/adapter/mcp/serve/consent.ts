import { appendToLog } from '../../../audit/log.ts';
import type { Verdict } from '../../../core/access.ts';
import { hashOfValues } from '../../../core/digest.ts';
import { clip, printable } from '../../../core/text.ts';
import { approve, reject } from '../../../gate/approval/desk.ts';
import { approveCommand } from '../../../gate/next-steps.ts';
import { NO_WAY_ROUND, stoppedBecause } from '../../../gate/stop-message.ts';
import { CONSENT_MINUTES, type Consent, ConsentStore } from '../../../grants/consent-store.ts';
import type { PendingRequest } from '../../../grants/pending.ts';
import { PendingStore } from '../../../grants/pending-store.ts';
import { screenTexts } from './screen.ts';
import { Stop, type Visit } from './visit.ts';

export interface Proposal {
  readonly rule: string;
  readonly summary: string;
  readonly preview: readonly string[];
  /** All that an approval is tied to, besides the channel and the tool. */
  readonly target: unknown;
}

const MAX_LINES = 80;
const MAX_LINE_LENGTH = 1000;

/** Resolves only on a yes, which it uses up. */
export async function needConsent(visit: Visit, proposal: Proposal): Promise<Consent> {
  const { call, locations, signal } = visit;
  const key = hashOfValues(call.channel, call.tool, proposal.rule, proposal.target);
  const consents = new ConsentStore(locations);
  signal.throwIfAborted();
  const earlier = consents.take(key);
  if (earlier) return allowed(earlier);

  const request = file(key, proposal, visit);
  logVerdict(visit, 'confirm', proposal.rule, request.code);
  const answer = await visit.ask(
    [`Hermes Guard [${request.code}]:`, ...request.accesses, ...request.preview].join('\n'),
  );
  signal.throwIfAborted();
  const reply = { code: request.code, by: { channel: call.channel, user: 'client' }, via: 'prompt' } as const;
  // The person may have answered by its code meanwhile.
  const isOpen = new PendingStore(locations).list().some(({ code }) => code === request.code);
  if (answer === 'rejected') {
    if (isOpen) reject(reply, visit.gate);
    consents.take(key);
    throw new Stop(stoppedBecause('the user rejected it.'));
  }
  if (answer === 'approved' && isOpen) approve(reply, {}, visit.gate);
  const consent = consents.take(key);
  if (consent) return allowed(consent);
  throw new Stop(
    isOpen ? waitMessage(request, visit) : `Hermes Guard stopped this call: ${request.code} is no longer open.`,
  );

  function allowed(given: Consent): Consent {
    logVerdict(visit, 'allow', proposal.rule, given.code);
    return given;
  }
}

export function logVerdict({ call, locations }: Visit, decision: Verdict, rule: string, code?: string): void {
  const { channel, sessionId, tool } = call;
  appendToLog(locations.log, 'decision', { decision, rule, channel, session_id: sessionId, tool, accesses: [], code });
}

/** A repeat keeps its code and its first preview, although figures such as a process's memory have moved. */
function file(key: string, { rule, summary, preview }: Proposal, visit: Visit): PendingRequest {
  const store = new PendingStore(visit.locations);
  const [headline = '', ...lines] = screenTexts(visit, [summary, ...preview]).flatMap((text, index) =>
    (index === 0 ? [text] : text.split('\n')).map((line) => clip(printable(line), MAX_LINE_LENGTH)),
  );
  const more = lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more lines`] : [];
  return store.add({
    key,
    call: { ...visit.call, args: {} },
    rule,
    accesses: [headline],
    preview: store.list().find((request) => request.key === key)?.preview ?? [...lines.slice(0, MAX_LINES), ...more],
    single_use: true,
  });
}

function waitMessage({ code, rule, accesses, preview }: PendingRequest, { locations }: Visit): string {
  return [
    "Hermes Guard stopped this call: it needs the user's approval, each time.",
    ...accesses.map((line) => `  action:  ${line}`),
    ...preview.map((line) => `  preview: ${line}`),
    `  rule:    ${printable(rule)}`,
    '  next:    To allow it once, the user runs this in their own terminal:',
    `    ${approveCommand(code, locations)}`,
    `${NO_WAY_ROUND} Show the user that step. Once they have taken it, repeat the call within ${CONSENT_MINUTES} minutes.`,
  ].join('\n');
}
