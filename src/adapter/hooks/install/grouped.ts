// Codex took its hook format from Claude Code.
import * as v from 'valibot';
import { HOOK_TIMEOUT_SECONDS } from '../events.ts';
import type { HostSetup } from './host-setup.ts';

const Denial = v.object({
  hookSpecificOutput: v.object({ permissionDecision: v.literal('deny'), permissionDecisionReason: v.string() }),
});

export const GROUPED: Pick<HostSetup, 'isGrouped' | 'required' | 'handler' | 'shellCall' | 'denialIn'> = {
  isGrouped: true,
  required: {},
  handler: (command, { failsClosed }) => ({
    type: 'command',
    command,
    timeout: HOOK_TIMEOUT_SECONDS,
    ...(failsClosed && { onFailure: 'block' }),
  }),
  shellCall: (command, cwd, session) => ({
    hook_event_name: 'PreToolUse',
    session_id: session,
    cwd,
    permission_mode: 'default',
    tool_name: 'Bash',
    tool_input: { command },
  }),
  denialIn: (reply) => (v.is(Denial, reply) ? reply.hookSpecificOutput.permissionDecisionReason : undefined),
};
