// The hook format that Claude Code introduced, and that Codex has taken over.
import * as v from 'valibot';
import type { Call } from '../../core/call.ts';
import { localChannel } from '../../core/locations.ts';
import type { Outcome } from '../../gate/checks/notes.ts';
import { type Moment, reminderFor } from '../../gate/pins/reminder.ts';
import { notePrompt, type Screened, screenOutput, withheld } from './conversation.ts';
import { fieldsOf, type Handler, type Hook, OptionalText, type Reply, ToolUse } from './host.ts';
import { type Readings, strictest } from './ruling.ts';
import { type ToolTable, translate, type Use } from './tools.ts';

const Session = v.object({
  session_id: OptionalText,
  turn_id: OptionalText,
  agent_id: OptionalText,
  cwd: OptionalText,
});

function callerOf({ payload, channel, env }: Hook): Omit<Call, keyof Use> {
  const { session_id, turn_id, cwd } = fieldsOf(Session, payload);
  return {
    channel: channel ?? localChannel(env),
    sessionId: session_id,
    turnId: turn_id,
    cwd: cwd?.startsWith('/') ? cwd : undefined,
  };
}

/** A subagent shares the session, but has a history of its own. */
function conversationOf({ payload }: Hook): string | undefined {
  const { session_id, agent_id } = fieldsOf(Session, payload);
  return agent_id ? `${session_id}/${agent_id}` : session_id;
}

function readingsOf(hook: Hook, tools: ToolTable): Readings {
  const { tool_name, tool_input } = fieldsOf(ToolUse, hook.payload);
  return translate(tools, tool_name, tool_input, callerOf(hook));
}

export function callOf(hook: Hook, tools: ToolTable): Call {
  return strictest(readingsOf(hook, tools), hook.gate);
}

export function screenedOf(hook: Hook, tools: ToolTable, output: unknown, outcome: Outcome): Screened {
  try {
    const [call] = readingsOf(hook, tools);
    return screenOutput(hook.gate, { call, output, outcome, conversation: conversationOf(hook) });
  } catch (error) {
    return withheld(output, error);
  }
}

export function permission(decision: 'ask' | 'deny', reason: string): object {
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: decision, permissionDecisionReason: reason },
  };
}

export function withContext(hookEventName: string, additionalContext: string | undefined): Reply {
  return additionalContext === undefined ? undefined : { hookSpecificOutput: { hookEventName, additionalContext } };
}

function remind(event: string, hook: Hook, moment: Moment): Reply {
  return withContext(event, reminderFor(hook.gate, { ...callerOf(hook), sessionId: conversationOf(hook) }, moment));
}

export const SESSION_HANDLERS: Readonly<Record<string, Handler>> = {
  SessionStart: (hook) => {
    const isCompressed = hook.payload.source === 'compact';
    return remind('SessionStart', hook, { at: 'turn', isFirst: !isCompressed, isCompressed });
  },
  SubagentStart: (hook) => remind('SubagentStart', hook, { at: 'turn', isFirst: true }),
  UserPromptSubmit: (hook) => {
    notePrompt(hook.gate, callerOf(hook), String(hook.payload.prompt ?? ''));
    return remind('UserPromptSubmit', hook, { at: 'turn' });
  },
  SessionEnd: (hook) => {
    const { sessionId } = callerOf(hook);
    if (sessionId) hook.gate.endSession(sessionId);
    return undefined;
  },
};
