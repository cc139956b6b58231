import { type Command, InvalidArgumentError } from 'commander';
import type { InstallOptions } from '../../adapter/hermes/install/install.ts';
import { type HostOption, withHost } from '../host-option.ts';
import { printReport } from '../install-report.ts';
import { withExamples, withLocations } from '../options.ts';

export function registerInstall(program: Command): void {
  const command = withHost(program.command('install'))
    .description('put Guard into Hermes or another agent, with a starter policy')
    .option('--workspace <dir>', 'folder where the starter policy allows everyday work (default: the current one)')
    .option('--profile <name>', 'only this Hermes profile (default: all)')
    .option('--channel <name>', "channel of the other agent's calls (default: cli)", channelName)
    .option('--json', 'print JSON')
    .action(async (options: InstallOptions & HostOption & { channel?: string; json?: boolean }) => {
      if (options.host !== 'hermes') {
        const { installHooks } = await import('../../adapter/dispatch/install/install.ts');
        return printReport(installHooks(options.host, options, __dirname), options.json);
      }
      const { install } = await import('../../adapter/hermes/install/install.ts');
      printReport(install(options, __dirname), options.json);
    });
  withExamples(
    withLocations(command),
    'guard install --workspace ~/code/shop',
    'guard install --profile work',
    'guard install --host claude',
  );
}

function channelName(value: string): string {
  const name = value.trim().toLowerCase();
  if (/^\w[\w.-]*$/.test(name)) return name;
  throw new InvalidArgumentError('Give one word, such as claude.');
}
