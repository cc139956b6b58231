// Cursor's hooks file, by its documented contract. It has not been run against Cursor itself.
import * as v from 'valibot';
import { HOOK_TIMEOUT_SECONDS } from '../hooks/events.ts';
import type { HostSetup } from '../hooks/install/host-setup.ts';
import { failed, limited } from '../setup/finding.ts';

const VERSION = 1;
const Denial = v.object({ permission: v.literal('deny'), agent_message: v.string() });

export const CURSOR_SETUP: HostSetup = {
  title: 'Cursor',
  file: 'hooks.json',
  isGrouped: false,
  required: { version: VERSION },
  afterInstall: ['Restart Cursor.'],
  handler: (command, { matcher, failsClosed }) => ({
    command,
    ...(matcher && { matcher }),
    timeout: HOOK_TIMEOUT_SECONDS,
    ...(failsClosed && { failClosed: true }),
  }),
  shellCall: (command, cwd, session) => ({
    hook_event_name: 'beforeShellExecution',
    conversation_id: session,
    workspace_roots: [cwd],
    command,
    cwd,
  }),
  denialIn: (reply) => (v.is(Denial, reply) ? reply.agent_message : undefined),
  obstacles: ({ file }) => [
    file.settings.version === VERSION
      ? limited('host', "Guard is tested against Cursor's documented contract only, and not against Cursor itself.")
      : failed('config', `Guard's hooks are for version ${VERSION} of ${file.path}.`, `Set "version" to ${VERSION}.`),
  ],
};
