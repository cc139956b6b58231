import { callOf, permission, SESSION_HANDLERS, screenedOf, withContext } from '../hooks/claude-format.ts';
import type { Hook, HookAdapter, Reply } from '../hooks/host.ts';
import { stopFor } from '../hooks/ruling.ts';
import { noteAllowed, wasAllowed } from './nested-patches.ts';
import { CODEX_TOOLS } from './tools.ts';

export const codex: HookAdapter = {
  beforeCall: { PreToolUse: beforeTool },
  otherEvents: { ...SESSION_HANDLERS, PostToolUse: afterTool },
  block: (message) => permission('deny', message),
};

/** Codex runs the call on `ask`, and takes `allow` for an error. So there is a denial, or no reply. */
async function beforeTool(hook: Hook): Promise<Reply> {
  const call = callOf(hook, CODEX_TOOLS);
  const stop = wasAllowed(call, hook) ? undefined : await stopFor(call, hook);
  if (stop) return permission('deny', stop.forAgent);
  noteAllowed(call, hook);
  return undefined;
}

/** Codex does not say how a command ended. The reason of a block is what the model gets instead of the result. */
function afterTool(hook: Hook): Reply {
  const { replacement, context } = screenedOf(hook, CODEX_TOOLS, hook.payload.tool_response, {});
  const added = withContext('PostToolUse', context);
  if (replacement === undefined) return added;
  const shown = typeof replacement === 'string' ? replacement : JSON.stringify(replacement);
  return {
    decision: 'block',
    reason: `The call ran. Its result, as Hermes Guard lets it through:\n${shown}`,
    ...added,
  };
}
