// Other coding agents. What they then do is out of Guard's sight.
import type { Programs } from '../entry.ts';

export const AGENTS: Programs = {
  'claude codex gemini aider opencode copilot cursor-agent': {
    kind: 'system',
    note: 'it starts another agent',
    flags: '*',
    exact: true,
  },
};
