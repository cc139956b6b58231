// The processes that no approval lets an agent end or suspend. In doubt, a process is protected.
import { basename } from 'node:path';
import { isHermes } from '../../core/agent.ts';
import { isWithin } from '../../core/paths.ts';
import { isListening } from '../observe/socket.ts';
import { labelOf, type Running } from '../process-facts.ts';
import type { Scene } from './scene.ts';

const INIT = /^\/(?:usr\/)?(?:lib\/systemd\/systemd|sbin\/(?:init|launchd))\b/;
const GUARD_SCRIPT = /(?:^|\/)(?:(?:hermes-)?guard|guard\.js)$|\/plugins\/hermes_guard\//;
const HERMES_SCRIPT = /(?:^|\/)(?:run_agent\.py|hermes_cli\/main\.py|gateway\/run\.py)$/;
const INTERPRETER = /^(?:node(?:js)?|python[\d.]*)$/i;
const KERNEL_THREAD_PARENT = 2;

/** Each protected pid, with the words that complete "it is …". */
export function protectedProcesses(scene: Scene, guardCode: readonly string[]): Map<number, string> {
  const roles = new Map<number, string>();
  for (const running of scene.processes.values()) {
    const role = roleOf(running, scene, guardCode);
    if (role) roles.set(running.pid, role);
  }
  // Ending a terminal or a supervisor takes down what runs in it.
  for (const [pid, role] of [...roles]) {
    const below = scene.processes.get(pid);
    for (let above = parentOf(below, scene); below && above && !roles.has(above.pid); above = parentOf(above, scene))
      roles.set(above.pid, `what runs ${labelOf(below)}, which is ${role}`);
  }
  return roles;
}

function roleOf(running: Running, scene: Scene, guardCode: readonly string[]): string | undefined {
  const { pid, parent, words, program = words[0] ?? '' } = running;
  const scripts = scriptsOf(running);
  const isGuard = (script: string): boolean =>
    GUARD_SCRIPT.test(script) || guardCode.some((folder) => isWithin(script, folder));
  if (pid === 1 || INIT.test(program)) return 'init';
  if (words.length === 0 && [pid, parent].includes(KERNEL_THREAD_PARENT)) return 'part of the kernel';
  if (pid === scene.self || scripts.some(isGuard)) return 'Guard';
  if (isHermes(words) || scripts.some((script) => HERMES_SCRIPT.test(script) || isHermes([script]))) return 'Hermes';
  return isClient(pid, scene) ? 'an agent host that is connected to Guard' : undefined;
}

/** An interpreter's options can take values, so any of its words may be the script. */
function scriptsOf({ words }: Running): readonly string[] {
  return INTERPRETER.test(basename(words[0] ?? '')) ? words : words.slice(0, 1);
}

/** Over HTTP, the host that asks is no ancestor of Guard. */
function isClient(pid: number, { self, sockets }: Scene): boolean {
  const served = sockets.filter((socket) => isListening(socket) && socket.pids.includes(self));
  return served.some(({ local_address, local_port }) =>
    sockets.some(
      ({ pids, peer_address, peer_port }) =>
        peer_port === local_port && peer_address === local_address && pids.includes(pid),
    ),
  );
}

function parentOf(running: Running | undefined, { processes }: Scene): Running | undefined {
  return running && processes.get(running.parent);
}
