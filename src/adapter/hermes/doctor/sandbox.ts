import type { Enforcement } from '../../../policy/schema.ts';
import { findBackend } from '../../../sandbox/backend/find.ts';
import { LANDLOCK } from '../../../sandbox/backend/stages.ts';
import { type Finding, failed, limited, passed } from '../../setup/finding.ts';

export function checkSandbox(enforce: Enforcement): Finding[] {
  return enforce === 'off' ? [] : [judgeBackend(enforce)];
}

function judgeBackend(enforce: Enforcement): Finding {
  const backend = findBackend();
  if (backend.name === 'none') {
    const { reason, fix } = backend;
    return enforce === 'required'
      ? failed('sandbox', `There is no sandbox, so "enforce: required" blocks every command: ${reason}.`, fix)
      : limited('sandbox', `There is no sandbox, so commands run unconfined: ${reason}.\n${fix}`);
  }
  if (backend.name === 'seatbelt') return limited('sandbox', "Commands run in macOS's sandbox, which is untested.");
  const confined = `Commands are confined by ${backend.bwrap}.`;
  if (backend.landlock >= LANDLOCK.sockets) return passed('sandbox', confined);
  const abstract = backend.landlock < LANDLOCK.scopes ? ', and abstract ones while the network is on' : '';
  return limited('sandbox', `${confined}\nOn this kernel they can reach sockets made after they start${abstract}.`);
}
