import { isRecord } from '../../core/text.ts';
import { callOf, permission, SESSION_HANDLERS, screenedOf, withContext } from '../hooks/claude-format.ts';
import { joined, SECRET_NOTICE } from '../hooks/conversation.ts';
import type { Hook, HookAdapter, Reply } from '../hooks/host.ts';
import { stopFor } from '../hooks/ruling.ts';
import { CLAUDE_TOOLS } from './tools.ts';

/** In the other modes nobody is meant to be asked, so a confirm is a denial with a code. */
const PROMPTING_MODES: readonly unknown[] = ['default', 'acceptEdits', 'plan', 'auto'];

export const claude: HookAdapter = {
  beforeCall: { PreToolUse: beforeTool },
  otherEvents: { ...SESSION_HANDLERS, PostToolUse: afterTool, PostToolUseFailure: afterFailure },
  block: (message) => permission('deny', message),
};

/** An explicit `allow` would skip Claude Code's own prompt, so an allowed call gets no reply. */
async function beforeTool(hook: Hook): Promise<Reply> {
  const stop = await stopFor(callOf(hook, CLAUDE_TOOLS), hook);
  if (stop === undefined) return undefined;
  const canAsk = PROMPTING_MODES.includes(hook.payload.permission_mode ?? 'default');
  return canAsk && stop.question ? permission('ask', stop.question) : permission('deny', stop.forAgent);
}

function afterTool(hook: Hook): Reply {
  const output = hook.payload.tool_response;
  // A command that was stopped, moved to the background or excused its status also ends up here.
  const { interrupted, backgroundTaskId, returnCodeInterpretation } = isRecord(output) ? output : {};
  const exitCode = interrupted || backgroundTaskId || returnCodeInterpretation ? undefined : 0;
  const { replacement, context } = screenedOf(hook, CLAUDE_TOOLS, output, { exitCode });
  if (replacement === undefined) return withContext('PostToolUse', context);
  return {
    hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: replacement, additionalContext: context },
  };
}

/** No hook can replace the text of a failure. */
function afterFailure(hook: Hook): Reply {
  const { error } = hook.payload;
  const status = /^Exit code (\d+)/.exec(String(error))?.[1];
  const outcome = { failed: true, exitCode: status === undefined ? undefined : Number(status) };
  const { replacement, context } = screenedOf(hook, CLAUDE_TOOLS, error, outcome);
  return withContext('PostToolUseFailure', joined(replacement === undefined ? undefined : SECRET_NOTICE, context));
}
