// The events that `guard hook HOST` is registered for.
import { HOSTS, type Host } from '../../core/guarded-hosts.ts';

export const HOOK_HOSTS = [...HOSTS, 'hermes'] as const;
export type HookHost = (typeof HOOK_HOSTS)[number];

export interface HookEvent {
  readonly name: string;
  /** Absent where the hook is for every tool, or the event has none. */
  readonly matcher?: string;
  /** A hook that fails here must block. Elsewhere that would only lock the user out of their session. */
  readonly failsClosed: boolean;
}

const guarding = (name: string): HookEvent => ({ name, failsClosed: true });
const informing = (name: string): HookEvent => ({ name, failsClosed: false });

const SESSION_EVENTS = ['SessionStart', 'SubagentStart', 'UserPromptSubmit', 'SessionEnd'].map(informing);

/** Every name but `Shell` and `MCP:…`. Not every engine has lookahead, and a matcher that fails would skip the hook. */
const NEITHER_SHELL_NOR_MCP =
  '^([^MS].*|M([^C].*|C([^P].*|P([^:].*)?)?)?|S([^h].*|h([^e].*|e([^l].*|l([^l].*|l.+)?)?)?)?)$';

export const HOOK_EVENTS: Readonly<Record<Host, readonly HookEvent[]>> = {
  claude: [guarding('PreToolUse'), guarding('PostToolUse'), informing('PostToolUseFailure'), ...SESSION_EVENTS],
  codex: [guarding('PreToolUse'), guarding('PostToolUse'), ...SESSION_EVENTS],
  cursor: [
    // Commands and MCP calls have events of their own, the only ones in which Cursor can ask the user.
    { ...guarding('preToolUse'), matcher: NEITHER_SHELL_NOR_MCP },
    ...['beforeShellExecution', 'beforeMCPExecution', 'beforeReadFile', 'beforeTabFileRead'].map(guarding),
    ...['postToolUse', 'sessionStart', 'beforeSubmitPrompt', 'preCompact', 'sessionEnd'].map(informing),
  ],
};

/** Longer than the Watcher may take. */
export const HOOK_TIMEOUT_SECONDS = 60;

/** Every host blocks on this status, provided that stderr says why. On 1 they go on, and show the error. */
export const BLOCKING_STATUS = 2;
