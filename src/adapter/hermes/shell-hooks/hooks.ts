// Hermes's shell hooks, for installs that cannot load the plugin. They can block a call and add to a prompt, no more.
import { existsSync } from 'node:fs';
import type { Call } from '../../../core/call.ts';
import { decodeJson, isRecord } from '../../../core/text.ts';
import { noteResult } from '../../../gate/checks/notes.ts';
import { tokensIn } from '../../../gate/pins/cadence.ts';
import { reminderFor } from '../../../gate/pins/reminder.ts';
import { maskAndSearch } from '../../../gate/screen-text.ts';
import { joined, notePrompt } from '../../hooks/conversation.ts';
import { fieldsOf, type Hook, type HookAdapter, type Payload, type Reply, ToolUse } from '../../hooks/host.ts';
import { stopFor } from '../../hooks/ruling.ts';
import { searchBy, text, type Use } from '../../hooks/tools.ts';
import { callerOf, noteCaller, noteSubagent } from './callers.ts';
import { noteCommand, noteSuccess, placeOf } from './folders.ts';

const UNKNOWN_CHANNEL =
  'Guard learns the channel from the pre_llm_call hook. The user can add "guard hook hermes" there, or give it --channel.';

export const hermes: HookAdapter = {
  beforeCall: { pre_tool_call: beforeTool },
  otherEvents: {
    post_tool_call: afterTool,
    pre_llm_call: beforeTurn,
    on_session_start: (hook) => void noteCaller(hook),
    subagent_start: (hook) => void noteSubagent(hook),
    // `on_session_end` comes after every turn.
    on_session_finalize: ({ gate, payload: { session_id: id } }) => {
      if (typeof id === 'string' && id !== '') gate.endSession(id);
      return undefined;
    },
  },
  block: (message) => ({ action: 'block', message }),
};

async function beforeTool(hook: Hook): Promise<Reply> {
  const call = callOf(hook);
  const stop = await stopFor(call, hook);
  if (stop) return hermes.block(joined(stop.forAgent, call.channel === 'unknown' ? UNKNOWN_CHANNEL : undefined) ?? '');
  noteCommand(call, hook);
  return undefined;
}

/** The result cannot be changed. What is found in it is still logged, and counts for later calls. */
function afterTool(hook: Hook): Reply {
  const { result, status } = extraOf(hook);
  if (status === 'blocked' || typeof result !== 'string') return undefined;
  const [call, decoded] = [callOf(hook), decodeJson(result)];
  const { exit_code, error } = isRecord(decoded) ? decoded : {};
  noteResult(hook.gate, call, {
    exitCode: typeof exit_code === 'number' ? exit_code : undefined,
    failed: Boolean(error),
  });
  if (exit_code === 0) noteSuccess(call, hook);
  maskAndSearch(hook.gate, call, [result]);
  return undefined;
}

function beforeTurn(hook: Hook): Reply {
  noteCaller(hook);
  const { user_message, is_first_turn, conversation_history, platform } = extraOf(hook);
  const caller = callerOf(hook);
  if (platform !== 'subagent' && typeof user_message === 'string')
    notePrompt(hook.gate, { ...caller, ...placeOf('', caller, hook) }, user_message);
  const tokens = tokensIn(JSON.stringify(conversation_history ?? ''));
  const listener = { ...caller, sessionId: text(hook.payload, 'session_id') };
  const context = reminderFor(hook.gate, listener, { at: 'turn', isFirst: is_first_turn === true, tokens });
  return context === undefined ? undefined : { context };
}

function extraOf({ payload: { extra } }: Hook): Payload {
  return isRecord(extra) ? extra : {};
}

function callOf(hook: Hook): Call {
  const { tool_name: tool, tool_input: args } = fieldsOf(ToolUse, hook.payload);
  const caller = callerOf(hook);
  const searchesText = tool === 'search_files' && !['files', 'find'].includes(String(args.target));
  return { ...caller, ...placeOf(tool, caller, hook), ...(searchesText ? search(args, hook) : { tool, args }) };
}

/** Only the plugin can filter matches. Here a search is judged by what Hermes's ripgrep, or else its grep, would read. */
function search(args: Payload, { env }: Hook): Use {
  const hasRipgrep = env.PATH?.split(':').some((folder) => existsSync(`${folder}/rg`));
  const glob = text(args, 'file_glob');
  const words = hasRipgrep
    ? ['rg', ...(glob ? ['-g', glob] : [])]
    : ['grep', '-r', '--exclude-dir=.*', ...(glob ? [`--include=${glob}`] : [])];
  return searchBy(words, text(args, 'pattern'), text(args, 'path') ?? '.');
}
