// Other coding agents. What they then do is in Guard's sight only where its hooks are installed and left on.
import type { ProgramEntry, Programs } from '../entry.ts';
import { claude, codex, cursor } from '../handlers/agents.ts';

const STARTS_AGENT: ProgramEntry = { kind: 'system', note: 'it starts another agent', flags: '*', exact: true };
const UNGUARDED = { kind: 'system', forbidden: 'unguarded-host' } as const;

export const AGENTS: Programs = {
  'gemini aider opencode copilot': STARTS_AGENT,
  'claude claude-code': {
    ...STARTS_AGENT,
    operands: 'maybe',
    options: {
      '--bare --safe-mode --restricted': UNGUARDED,
      '--settings --managed-settings --plugin-dir --plugin-url': { ...UNGUARDED, value: 'text' },
      '--setting-sources': 'text',
    },
    handle: claude,
  },
  codex: {
    ...STARTS_AGENT,
    operands: 'maybe',
    // The user's config holds their trust in Guard's hooks.
    options: { '--ignore-user-config': UNGUARDED, '-c --config': 'text', '--disable': 'text' },
    handle: codex,
  },
  'cursor-agent': { ...STARTS_AGENT, operands: 'maybe', handle: cursor },
};
