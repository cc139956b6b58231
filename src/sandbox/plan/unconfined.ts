import type { CommandAccess } from '../../core/access.ts';
import { baseName } from '../../core/match/command-pattern.ts';
import { printable } from '../../core/text.ts';
import type { Decision, Finding } from '../../gate/decision.ts';

/** Their target is the whole machine. */
const SYSTEM_INSTALLERS = /^(?:apt(?:-get|itude)?|dpkg|dnf|yum|rpm|apk|pacman|zypper|snap|flatpak|brew|port|nix.*)$/;

/** What a call that is let through really does, without what its scripts only might. */
export function findingsOf(decision: Decision | undefined): Finding[] {
  return decision?.verdict === 'deny' ? [] : (decision?.findings ?? []).filter(({ access }) => !access.denialsOnly);
}

export function commandsOf(decision: Decision | undefined): CommandAccess[] {
  return findingsOf(decision).flatMap(({ access }) => (access.type === 'command' ? [access] : []));
}

export function programOf({ command }: CommandAccess): string {
  return baseName(command.words[0] ?? '');
}

/** Why the call would run outside the sandbox once it is let through, if it would. Reads no file. */
export function whyUnconfined(decision: Decision | undefined): string | undefined {
  const command = commandsOf(decision).find(
    (each) => each.kind === 'system' || (each.kind === 'install' && SYSTEM_INSTALLERS.test(programOf(each))),
  );
  return command && `${printable(programOf(command))} acts on the machine itself`;
}
