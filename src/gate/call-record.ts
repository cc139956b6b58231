// What the log keeps of a call and of a grant.
import { appendToLog } from '../audit/log.ts';
import type { Call } from '../core/call.ts';
import { localChannel } from '../core/locations.ts';
import type { Grant } from '../grants/grant.ts';
import type { Decision } from './decision.ts';
import type { Judge } from './judge.ts';
import { reportOf } from './report.ts';
import { type Concealer, concealerFor } from './secrets/conceal.ts';

/** What the log keeps of a terminal call, so that it can be analysed again under another policy. */
interface ShellRecord {
  readonly command: string;
  readonly workdir: string | undefined;
  readonly other_cwds: readonly string[] | undefined;
  readonly home: string | undefined;
  readonly remote: boolean | undefined;
  readonly ugrep: boolean | undefined;
}

/** As with the words of a logged command, inline code and file contents stay out. */
const MAX_LENGTH = 200;
/** Further lines, a here-string, or a variable, which often holds a credential. */
const MAY_BE_PRIVATE = /\n|<<|(?:^|[\s;&|("'`])[A-Za-z_]\w*\+?=/;

/** The keys that the line of a decision shares with that of an answer. */
export function callRecord(call: Call, decision: Decision, concealer: Concealer | undefined): object {
  const { channel, sessionId, user, tool, cwd } = call;
  const { accesses } = reportOf({ ...decision, findings: concealer?.findings(decision.findings) ?? [] });
  return { channel, session_id: sessionId, user, tool, cwd, accesses };
}

/** Without a concealer, nothing of the call's own text is kept. */
export function logDecision(log: string, call: Call, decision: Decision, concealer: Concealer | undefined): void {
  appendToLog(log, 'decision', {
    decision: decision.verdict,
    rule: decision.rule,
    ...callRecord(call, decision, concealer),
    code: decision.pending?.code,
    shell: concealer && shellRecordOf(call, concealer),
    watcher: call.opinion,
  });
}

/** Only a grant's command is free text, in which a secret may stand. */
export function logGrant(
  judge: Judge,
  event: 'grant' | 'revoke',
  grant: Grant,
  fields: object = {},
  concealer?: Concealer,
): void {
  const worker = { channel: grant.channel?.[0] ?? localChannel(), cwd: grant.path?.[0] ?? process.cwd() };
  const command = grant.command?.map((pattern) => (concealer ?? concealerFor(judge, worker)).pattern(pattern));
  appendToLog(judge.locations.log, event, { ...fields, grant: { ...grant, command } });
}

/** Other calls, and lines that are long or may be private, are known by their accesses alone. */
function shellRecordOf(call: Call, concealer: Concealer): ShellRecord | undefined {
  const { tool, args, otherCwds, home, remote, hasUgrep: ugrep } = call;
  const { command, workdir } = args ?? {};
  if (tool !== 'terminal' || typeof command !== 'string') return undefined;
  const folder = typeof workdir === 'string' ? workdir : undefined;
  if (Math.max(command.length, folder?.length ?? 0) > MAX_LENGTH || MAY_BE_PRIVATE.test(command)) return undefined;
  const line = `${command}\n${folder ?? ''}`;
  const unquoted = line.replace(/['"\\]/g, '');
  if (concealer.isSecret(line) || (unquoted !== line && concealer.isSecret(unquoted))) return undefined;
  return { command, workdir: folder, other_cwds: otherCwds?.length ? otherCwds : undefined, home, remote, ugrep };
}
