import type { Command } from 'commander';
import type { ProfileOptions } from '../../adapter/hermes/install/profiles.ts';
import { printReport } from '../install-report.ts';
import { withExamples, withLocations } from '../options.ts';

export function registerUninstall(program: Command): void {
  const command = program
    .command('uninstall')
    .description('take the plugin out of Hermes, keeping policy, grants and log')
    .option('--profile <name>', 'only this Hermes profile (default: all)')
    .option('--json', 'print the report as JSON')
    .action(async (options: ProfileOptions & { json?: boolean }) => {
      const { uninstall } = await import('../../adapter/hermes/install/install.ts');
      printReport(uninstall(options), options.json);
    });
  withExamples(withLocations(command), 'guard uninstall', 'guard uninstall --profile work');
}
