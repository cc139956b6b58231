import type { Command } from 'commander';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { withExamples, withLocations } from '../options.ts';
import { printJson } from '../output.ts';

interface PolicyOptions extends LocationOptions {
  readonly json?: boolean;
}

export function registerPolicy(program: Command): void {
  const policy = program.command('policy').description('see, check and improve the policy');
  const subcommand = (name: string, ...examples: string[]): Command =>
    withExamples(withLocations(policy.command(name).option('--json', 'print JSON')), ...examples);

  subcommand('test', 'guard policy test').description('run the expectations under tests:').action(test);
}

async function test(options: PolicyOptions): Promise<void> {
  const { runExpectations } = await import('../../insight/expectations.ts');
  const results = runExpectations(locate(options), [__dirname]);
  if (results.some(({ passed }) => !passed)) process.exitCode = 1;
  printJson({ tests: results });
}
