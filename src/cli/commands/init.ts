import type { Command } from 'commander';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import { withExamples, withLocations } from '../options.ts';
import { print } from '../output.ts';

export function registerInit(program: Command): void {
  const command = program
    .command('init')
    .description('write a commented starter policy, if there is no policy yet')
    .option('--workspace <dir>', 'the folder that the agent works in (default: the current one)')
    .action(init);
  withExamples(withLocations(command), 'guard init --workspace ~/code/shop');
}

async function init(options: LocationOptions & { workspace?: string }): Promise<void> {
  const { chooseWorkspace, writeStarter } = await import('../../policy/starter.ts');
  const locations = locate(options);
  const workspace = chooseWorkspace(options.workspace, locations.userHome);
  const file = printable(locations.policy);
  if (writeStarter(locations, workspace)) {
    print(`Wrote ${file} for the workspace ${printable(workspace)}.`, "Try it: guard check --command 'cat .env'");
  } else {
    print(`${file} already exists, and was left as it is.`);
  }
}
