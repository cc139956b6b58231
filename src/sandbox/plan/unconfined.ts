import { printable } from '../../core/text.ts';
import type { Decision } from '../../gate/decision.ts';
import { commandsOf, programOf } from './let-through.ts';

/** Their target is the whole machine. */
const SYSTEM_INSTALLERS = /^(?:apt(?:-get|itude)?|dpkg|dnf|yum|rpm|apk|pacman|zypper|snap|flatpak|brew|port|nix.*)$/;

/** Why the call would run outside the sandbox once it is let through, if it would. Reads no file. */
export function whyUnconfined(decision: Decision | undefined): string | undefined {
  const command = commandsOf(decision).find(
    (each) => each.kind === 'system' || (each.kind === 'install' && SYSTEM_INSTALLERS.test(programOf(each))),
  );
  return command && `${printable(programOf(command))} acts on the machine itself`;
}
