import type { Host } from '../../../core/guarded-hosts.ts';
import { CLAUDE_SETUP } from '../../claude/install.ts';
import { CODEX_SETUP } from '../../codex/install.ts';
import { CURSOR_SETUP } from '../../cursor/install.ts';
import type { HostSetup } from '../../hooks/install/host-setup.ts';

export const SETUPS: Readonly<Record<Host, HostSetup>> = {
  claude: CLAUDE_SETUP,
  codex: CODEX_SETUP,
  cursor: CURSOR_SETUP,
};
