// The tools of `guard mcp serve`, as a host sees them. The server confines what a trial runs, and asks before it acts.
import type { ToolRoles } from '../../core/tool-format.ts';

export const OWN_TOOLS = new Map<string, ToolRoles>([
  ['mcp__guard__run_trial', { code: ['text'], folder: ['read'], repository: ['network'] }],
  ['mcp__guard__preview_action', { path: ['read'], to: ['read'], address: ['text'] }],
  ['mcp__guard__block_address', { address: ['text'] }],
  ['mcp__guard__quarantine_file', { path: ['read'] }],
  ['mcp__guard__promote_trial', { to: ['read'] }],
]);
