// Codex puts a patch in a command to Guard twice: as that command, and then as a patch. A grant that the first has
// spent must still cover the second.
import * as v from 'valibot';
import { analyse } from '../../analysis/analyse.ts';
import type { Access } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { digestOf } from '../../core/digest.ts';
import { isFinal, isStopped } from '../../gate/decision.ts';
import { type Section, SessionStore } from '../../gate/session-store.ts';
import type { Hook } from '../hooks/host.ts';

const MAX_KEPT = 2000;
/** A digest for each file access of the latest allowed commands that hold a patch. */
const ALLOWED: Section<string[]> = { name: 'codex-patches', schema: v.array(v.string()), initial: [] };

export function noteAllowed(call: Call, { gate, payload }: Hook): void {
  if (call.tool !== 'terminal' || !/apply_?patch/.test(String(call.args.command))) return;
  const keys = analyse(call, gate.locations, gate.parts).flatMap((access) => keyOf(access, payload.tool_use_id) ?? []);
  new SessionStore(gate.locations).update(call, ALLOWED, (older) => [...older, ...keys].slice(-MAX_KEPT));
}

/** Whether this patch would be stopped only for what its own command was just allowed. */
export function wasAllowed(call: Call, { gate, payload }: Hook): boolean {
  if (call.tool !== 'patch' || !payload.parent_tool_use_id) return false;
  const allowed = new Set<unknown>(new SessionStore(gate.locations).read(call, ALLOWED));
  const stops = gate.check(call).findings.filter(isStopped);
  return (
    stops.length > 0 &&
    stops.every(({ access, ruling }) => !isFinal(ruling) && allowed.has(keyOf(access, payload.parent_tool_use_id)))
  );
}

function keyOf(access: Access, useId: unknown): string | undefined {
  if (access.type !== 'file' || access.denialsOnly) return undefined;
  return digestOf(JSON.stringify([useId, access.action, access.path.real]));
}
