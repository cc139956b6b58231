import { Argument, type Command } from 'commander';
import type { Shell } from '../completion/scripts.ts';
import { withExamples } from '../options.ts';
import { print } from '../output.ts';

export function registerCompletion(program: Command): void {
  const command = program
    .command('completion')
    .description("print a script that completes Guard's commands in a shell")
    .addArgument(new Argument('<shell>', 'the shell to print it for').choices(['bash', 'zsh', 'fish']))
    .action(async (shell: Shell) => {
      const { completionScript } = await import('../completion/scripts.ts');
      print(completionScript(program, shell));
    });
  withExamples(command, 'eval "$(guard completion bash)"', 'guard completion fish | source');
}
