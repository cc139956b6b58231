import { firstFew, printable } from '../core/text.ts';
import type { AnswerEntry, DecisionEntry, GrantEntry, LogEntry, LoggedAccess, ScreenEntry, Tally } from './entry.ts';

const MAX_SHOWN = 5;

/** The command, or the action and its target. */
export function accessText({ action, command, path, host, tool, unknown }: LoggedAccess): string {
  return command ?? `${action} ${path ?? host ?? tool ?? `${unknown} (unknown target)`}`;
}

/** What happened and to whom, on one line that is safe to show. */
export function describeEntry(entry: LogEntry): string {
  return printable(partsOf(entry).filter(Boolean).join('  '));
}

/** What screening found, as in `DB_PASS in /srv/shop/.env`. */
export function foundText({ kind, name = kind, source }: Tally[number]): string {
  return source === undefined ? name : `${name} in ${source}`;
}

function partsOf(entry: LogEntry): string[] {
  switch (entry.event) {
    case 'decision':
      return decisionParts(entry);
    case 'approve':
    case 'reject':
      return answerParts(entry);
    case 'grant':
    case 'revoke':
      return grantParts(entry);
    case 'screen':
      return screenParts(entry);
    case 'reminder':
      return [callerText(entry), entry.pins.join(', ') || 'the policy summary', `(${entry.cause})`];
    case 'pin':
      return [`${entry.change} ${entry.id}`, entry.text ?? '', entry.by ? `by ${entry.by}` : ''];
    case 'control':
      return [
        callerText(entry),
        `${entry.action} ${entry.target}`,
        entry.detail ? `${entry.outcome}: ${entry.detail}` : entry.outcome,
        entry.by ? `by ${entry.by}` : '',
      ];
  }
}

function screenParts(entry: ScreenEntry): string[] {
  const listed = (verb: string, found: Tally): string =>
    found.length > 0 ? `${verb} ${someOf(found.map(foundText))}` : '';
  const subject = entry.tool === undefined ? 'reply' : `result of ${entry.tool}`;
  return [callerText(entry), subject, listed('masked', entry.secrets), listed('marked', entry.instructions)];
}

function decisionParts(entry: DecisionEntry): string[] {
  const { accesses, decision, tool, rule, code, watcher } = entry;
  return [
    callerText(entry),
    callText(accesses, decision) || tool,
    `[${rule}]`,
    code ? `request ${code}` : '',
    watcher ? `watcher: ${watcher.verdict}, ${watcher.reason}` : '',
  ];
}

function answerParts(entry: AnswerEntry): string[] {
  const { accesses, rule, code, by, via, lifetime, grants = [] } = entry;
  return [
    callerText(entry),
    callText(accesses, 'confirm'),
    `[${rule}]`,
    `request ${code} by ${by} via ${via}`,
    [lifetime, ...grants].filter(Boolean).join(' '),
  ];
}

function grantParts({ grant, cause, by }: GrantEntry): string[] {
  const { id, action, channel = ['*'], user, session_id, lifetime, command, kind, path, host, tool } = grant;
  return [
    callerText({ channel: channel.join(), user: user?.join(), session_id: session_id ?? undefined }),
    [action, command, kind, path, host, tool].flatMap((values) => values?.join(', ') ?? []).join(' '),
    `[grant:${id}]`,
    cause ?? lifetime,
    by ? `by ${by}` : '',
  ];
}

function callerText({ channel = '', user, session_id }: Pick<AnswerEntry, 'channel' | 'user' | 'session_id'>): string {
  return `${channel}${user ? `:${user}` : ''}${session_id ? ` (${session_id})` : ''}`;
}

/** The call's commands, and the other accesses that got its verdict. */
function callText(accesses: readonly LoggedAccess[], verdict: string): string {
  const telling = accesses.filter(({ command, decision }) => command !== undefined || decision === verdict);
  return someOf([...new Set(telling.map(accessText))]);
}

function someOf(texts: readonly string[]): string {
  return firstFew(texts, MAX_SHOWN).join('; ');
}
