import { Command } from 'commander';
import { messageOf } from '../core/errors.ts';
import { printError } from './output.ts';

/** Parses the arguments and runs the subcommand, of those that `register` adds. */
export function runGuard(register: (program: Command) => void): void {
  const program = new Command('guard').showHelpAfterError('(add --help for usage)');
  register(program);
  program.parseAsync().catch((error: unknown) => {
    printError(messageOf(error));
    process.exitCode ||= 1;
  });
}
