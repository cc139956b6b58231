import type { Command } from 'commander';
import type { InstallOptions } from '../../adapter/hermes/install/install.ts';
import { printReport } from '../install-report.ts';
import { withExamples, withLocations } from '../options.ts';

export function registerInstall(program: Command): void {
  const command = program
    .command('install')
    .description('install and enable the Hermes plugin, with a starter policy if there is none')
    .option('--workspace <dir>', 'folder where the starter policy allows everyday work (default: the current one)')
    .option('--profile <name>', 'only this Hermes profile (default: all)')
    .option('--json', 'print the report as JSON')
    .action(async (options: InstallOptions & { json?: boolean }) => {
      const { install } = await import('../../adapter/hermes/install/install.ts');
      printReport(install(options, __dirname), options.json);
    });
  withExamples(withLocations(command), 'guard install --workspace ~/code/shop', 'guard install --profile work');
}
