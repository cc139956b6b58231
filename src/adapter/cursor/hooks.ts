// Written to Cursor's documented contract, and never run against Cursor itself.
import * as v from 'valibot';
import type { Call } from '../../core/call.ts';
import { localChannel } from '../../core/locations.ts';
import { decodeJson, isRecord } from '../../core/text.ts';
import { reminderFor } from '../../gate/pins/reminder.ts';
import { type Section, SessionStore } from '../../gate/session-store.ts';
import { joined, notePrompt, SECRET_NOTICE, screenOutput } from '../hooks/conversation.ts';
import {
  Arguments,
  fieldsOf,
  type Handler,
  type Hook,
  type HookAdapter,
  OptionalText,
  type Payload,
  type Reply,
} from '../hooks/host.ts';
import { type Readings, stopFor, strictest } from '../hooks/ruling.ts';
import { translate, type Use } from '../hooks/tools.ts';
import { isRepeat } from './repeats.ts';
import { CURSOR_TOOLS } from './tools.ts';

const Session = v.object({
  conversation_id: OptionalText,
  session_id: OptionalText,
  generation_id: OptionalText,
  cwd: OptionalText,
  workspace_roots: v.nullish(v.array(v.string()), []),
});
const ToolUse = v.object({
  tool_name: v.string(),
  tool_input: v.pipe(v.unknown(), v.transform(decoded), Arguments),
  mcp_server_name: OptionalText,
});

/** Nothing can be added to the conversation while it is compacted, so the rules follow the next result. */
const COMPACTED: Section<boolean> = { name: 'cursor-compacted', schema: v.boolean(), initial: false };

export const cursor: HookAdapter = {
  beforeCall: {
    preToolUse: guarding((hook) => toolUse(hook), { canAsk: false }),
    beforeShellExecution: guarding((hook) => using('Shell', { command: hook.payload.command }, hook), { canAsk: true }),
    beforeMCPExecution: guarding((hook) => toolUse(hook, true), { canAsk: true }),
    beforeReadFile: guarding(fileRead, { canAsk: false }),
    beforeTabFileRead: guarding(fileRead, { canAsk: false }),
  },
  otherEvents: {
    postToolUse: afterTool,
    sessionStart: (hook) => ({
      additional_context: reminderFor(hook.gate, callerOf(hook), { at: 'turn', isFirst: true }),
    }),
    beforeSubmitPrompt: (hook) => {
      notePrompt(hook.gate, callerOf(hook), String(hook.payload.prompt ?? ''));
      return { continue: true };
    },
    preCompact: (hook) => {
      setCompacted(hook, true);
      return {};
    },
    sessionEnd: (hook) => {
      const { sessionId } = callerOf(hook);
      if (sessionId) hook.gate.endSession(sessionId);
      return {};
    },
  },
  block: (message) => ({ permission: 'deny', user_message: message, agent_message: message }),
};

export function isFromCursor(payload: Payload): boolean {
  return 'cursor_version' in payload || ('conversation_id' in payload && 'workspace_roots' in payload);
}

/** Cursor does not document what silence means, so an allowed call is answered. */
function guarding(readingsOf: (hook: Hook) => Readings, { canAsk }: { canAsk: boolean }): Handler {
  return async (hook) => {
    const call = strictest(readingsOf(hook), hook.gate);
    const route = `${hook.registeredAs} ${hook.payload.hook_event_name}`;
    const stop = isRepeat(call, route, hook.gate) ? undefined : await stopFor(call, hook);
    if (stop === undefined) return { permission: 'allow' };
    if (!canAsk || stop.question === undefined) return cursor.block(stop.forAgent);
    return { permission: 'ask', user_message: stop.question, agent_message: stop.question };
  };
}

/** With no folder named, the call must pass from each root of the workspace. */
function callerOf({ payload, channel, env }: Hook): Omit<Call, keyof Use> {
  const { conversation_id, session_id, generation_id, cwd, workspace_roots } = fieldsOf(Session, payload);
  const roots = workspace_roots.filter((root) => root.startsWith('/'));
  const [first, ...otherCwds] = cwd?.startsWith('/') ? [cwd] : roots.map((root) => (cwd ? `${root}/${cwd}` : root));
  return {
    channel: channel ?? localChannel(env),
    sessionId: conversation_id ?? session_id,
    turnId: generation_id,
    cwd: first,
    otherCwds,
  };
}

function using(tool: string, input: Payload, hook: Hook): Readings {
  return translate(CURSOR_TOOLS, tool, input, callerOf(hook));
}

function fileRead(hook: Hook): Readings {
  return using('Read', { file_path: hook.payload.file_path }, hook);
}

function toolUse(hook: Hook, isMcp = false): Readings {
  const { tool_name: name, tool_input: input, mcp_server_name: server = 'cursor' } = fieldsOf(ToolUse, hook.payload);
  if (isMcp || name.startsWith('MCP:')) return using(`mcp__${server}__${name.replace(/^MCP:/, '')}`, input, hook);
  // As `beforeShellExecution` gives it, so that both events tell of the same call.
  const { working_directory, cwd, ...rest } = input;
  const folder = working_directory || cwd;
  if (name !== 'Shell' || typeof folder !== 'string' || !folder.startsWith('/')) return using(name, input, hook);
  return using(name, rest, { ...hook, payload: { ...hook.payload, cwd: folder } });
}

/** Only the result of an MCP tool can be replaced. */
function afterTool(hook: Hook): Reply {
  const [call] = toolUse(hook);
  const output = decoded(hook.payload.tool_output);
  const exitCode = isRecord(output) && typeof output.exitCode === 'number' ? output.exitCode : undefined;
  const isCompressed = setCompacted(hook, false);
  const { replacement, context } = screenOutput(hook.gate, { call, output, outcome: { exitCode }, isCompressed });
  if (call.tool.startsWith('mcp__')) return { updated_mcp_tool_output: replacement, additional_context: context };
  return { additional_context: joined(replacement === undefined ? undefined : SECRET_NOTICE, context) };
}

/** Returns what it was before. */
function setCompacted(hook: Hook, isCompacted: boolean): boolean {
  if (!hook.gate.parts?.pins) return false;
  const [store, caller] = [new SessionStore(hook.gate.locations), callerOf(hook)];
  const before = store.read(caller, COMPACTED);
  if (before !== isCompacted) store.update(caller, COMPACTED, () => isCompacted);
  return before;
}

/** Cursor sends some inputs and outputs as JSON in a string. */
function decoded(value: unknown): unknown {
  return typeof value === 'string' ? decodeJson(value) : value;
}
