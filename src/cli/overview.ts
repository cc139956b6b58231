import type { Command } from 'commander';

/** Cuts `guard --help` down to a line a command. Call it last, or the subcommands inherit the same. */
export function fitOneScreen(program: Command): void {
  program
    .usage('<command> [options]')
    .configureHelp({
      subcommandTerm: (command) => command.name(),
      visibleCommands: ({ commands }) => [...commands],
      visibleOptions: () => [],
    })
    .addHelpText('after', '\n"guard COMMAND --help" has options and examples; "guard --version" the version.');
}
