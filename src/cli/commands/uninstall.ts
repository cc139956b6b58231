import type { Command } from 'commander';
import type { ProfileOptions } from '../../adapter/hermes/install/profiles.ts';
import { type HostOption, withHost } from '../host-option.ts';
import { printReport } from '../install-report.ts';
import { withExamples, withLocations } from '../options.ts';

export function registerUninstall(program: Command): void {
  const command = withHost(program.command('uninstall'))
    .description('take Guard out of an agent, keeping policy, grants and log')
    .option('--profile <name>', 'only this Hermes profile (default: all)')
    .option('--json', 'print JSON')
    .action(async (options: ProfileOptions & HostOption & { json?: boolean }) => {
      if (options.host !== 'hermes') {
        const { uninstallHooks } = await import('../../adapter/dispatch/install/install.ts');
        return printReport(uninstallHooks(options.host, options), options.json);
      }
      const { uninstall } = await import('../../adapter/hermes/install/install.ts');
      printReport(uninstall(options), options.json);
    });
  withExamples(
    withLocations(command),
    'guard uninstall',
    'guard uninstall --profile work',
    'guard uninstall --host claude',
  );
}
