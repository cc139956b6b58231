import { printable } from '../core/text.ts';
import type { AnswerEntry, DecisionEntry, GrantEntry, LogEntry, LoggedAccess } from './entry.ts';

const MAX_SHOWN = 5;

/** The command, or the action and its target. */
export function accessText({ action, command, path, host, tool, unknown }: LoggedAccess): string {
  return command ?? `${action} ${path ?? host ?? tool ?? `${unknown} (unknown target)`}`;
}

/** What happened and to whom, on one line that is safe to show. */
export function describeEntry(entry: LogEntry): string {
  const parts = 'grant' in entry ? grantParts(entry) : 'decision' in entry ? decisionParts(entry) : answerParts(entry);
  return printable(parts.filter(Boolean).join('  '));
}

function decisionParts(entry: DecisionEntry): string[] {
  const { accesses, decision, tool, rule, code } = entry;
  return [callerText(entry), callText(accesses, decision) || tool, `[${rule}]`, code ? `request ${code}` : ''];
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
  const texts = [...new Set(telling.map(accessText))];
  const more = texts.length > MAX_SHOWN ? [`and ${texts.length - MAX_SHOWN} more`] : [];
  return [...texts.slice(0, MAX_SHOWN), ...more].join('; ');
}
