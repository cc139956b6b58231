// One run of `guard hook`: a payload in, the host's reply out. Whatever goes wrong before a call blocks it.
import { GuardError, messageOf } from '../../core/errors.ts';
import { isRecord, printable, printableJson } from '../../core/text.ts';
import { logDecision } from '../../gate/call-record.ts';
import { refusal } from '../../gate/decision.ts';
import { stopMessage } from '../../gate/stop-message.ts';
import { claude } from '../claude/hooks.ts';
import { codex } from '../codex/hooks.ts';
import { cursor, isFromCursor } from '../cursor/hooks.ts';
import { hermes } from '../hermes/shell-hooks/hooks.ts';
import { BLOCKING_STATUS, type HookHost } from '../hooks/events.ts';
import type { Handler, Hook, HookAdapter, Payload, Reply } from '../hooks/host.ts';

export interface Answer {
  readonly stdout: string;
  readonly stderr: string;
  readonly status: number;
}

type Setting = Omit<Hook, 'payload'>;

const HOSTS: Readonly<Record<HookHost, HookAdapter>> = { claude, codex, cursor, hermes };
/** These tell of a call, but the call does not wait for them. */
const ABOUT_A_CALL = /^(?:after|post|permission|transform)/i;

export async function answerHook(read: () => string, setting: Setting): Promise<Answer> {
  const name = setting.registeredAs;
  let host = HOSTS[name];
  let payload: Payload;
  try {
    payload = parse(read());
  } catch (error) {
    return blocked(host, error, setting, BLOCKING_STATUS);
  }
  // Cursor also runs the hooks in Claude Code's settings.
  if (name === 'claude' && isFromCursor(payload)) host = cursor;

  const hook = { ...setting, payload };
  const { hook_event_name: named } = payload;
  const event = typeof named === 'string' && named !== '' ? named : (Object.keys(host.beforeCall)[0] ?? '');
  const [before, other] = [handlerOf(event, host.beforeCall), handlerOf(event, host.otherEvents)];
  if (!before && !other && ('tool_name' in payload || 'command' in payload) && !ABOUT_A_CALL.test(event))
    return blocked(host, `"guard hook ${name}" does not know the event that announces it`, setting, BLOCKING_STATUS);
  try {
    return { stdout: lineOf(await (before ?? other)?.(hook)), stderr: '', status: 0 };
  } catch (error) {
    if (before) return blocked(host, error, setting, 0);
    return { stdout: '', stderr: `Hermes Guard: ${printable(messageOf(error))}\n`, status: 1 };
  }
}

function parse(text: string): Payload {
  let payload: unknown;
  try {
    payload = JSON.parse(text);
  } catch {
    // The parser's message would quote the input, secrets and all.
    throw new GuardError("the hook's input is not JSON");
  }
  if (!isRecord(payload)) throw new GuardError("the hook's input is not a JSON object");
  return payload;
}

function handlerOf(event: string, handlers: HookAdapter['beforeCall']): Handler | undefined {
  return Object.entries(handlers).find(([name]) => name.toLowerCase() === event.toLowerCase())?.[1];
}

function lineOf(reply: Reply): string {
  return reply ? `${printableJson(reply)}\n` : '';
}

function blocked(host: HookAdapter, error: unknown, { gate: { locations }, channel }: Setting, status: number): Answer {
  const call = { tool: 'unknown', args: {}, channel: channel ?? 'unknown' };
  const advice = 'Correct the call and send it again. If this keeps happening, the user can run "guard doctor".';
  const decision = refusal(call, 'malformed-call', printable(messageOf(error)), advice);
  try {
    logDecision(locations.log, call, decision, undefined);
  } catch {
    // The call is blocked all the same.
  }
  const message = stopMessage(decision, locations);
  return { stdout: lineOf(host.block(message)), stderr: status === 0 ? '' : `${message}\n`, status };
}
