import type { Command } from 'commander';

/** These loosen Guard, or speak for its owner. So does any command with `--apply`. */
const FOR_PEOPLE =
  /^guard (?:grant|approve|reject|init|install|uninstall|undo|pin (?:add|remove)|trial (?:promote|discard)|update (?:apply|rollback|checkpoint))$/;

/** Makes those commands refuse inside the agent's own processes. */
export function keepForPeople(program: Command): void {
  program.hook('preAction', async (_, command) => {
    const name = fullName(command);
    if (!FOR_PEOPLE.test(name) && !command.opts().apply) return;
    const { refuseInsideAgent } = await import('../core/agent.ts');
    refuseInsideAgent(name);
  });
}

function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}
