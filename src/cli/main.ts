import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../core/errors.ts';
import { registerCheck } from './commands/check.ts';
import { registerDoctor } from './commands/doctor.ts';
import { registerGrants } from './commands/grants.ts';
import { registerInit } from './commands/init.ts';
import { registerInstall } from './commands/install.ts';
import { registerUninstall } from './commands/uninstall.ts';
import { withExamples } from './options.ts';
import { printError } from './output.ts';

const program = new Command('guard')
  .description('One policy decides allow, confirm or deny before each tool call of Hermes Agent.')
  .version(manifest.version)
  .showHelpAfterError('(add --help for usage)');

registerGrants(program);
registerCheck(program);
registerInit(program);
registerInstall(program);
registerUninstall(program);
registerDoctor(program);
withExamples(program, 'guard install --workspace ~/code/shop', "guard check --command 'cat .env' --explain");

program.parseAsync().catch((error: unknown) => {
  printError(messageOf(error));
  process.exitCode = 1;
});
