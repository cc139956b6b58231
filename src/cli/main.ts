import manifest from '../../package.json' with { type: 'json' };
import { registerCheck } from './commands/check.ts';
import { registerCompletion } from './commands/completion.ts';
import { registerDoctor } from './commands/doctor.ts';
import { registerGrants } from './commands/grants.ts';
import { registerInit } from './commands/init.ts';
import { registerInstall } from './commands/install.ts';
import { registerLog } from './commands/log.ts';
import { registerMcp } from './commands/mcp.ts';
import { registerPending } from './commands/pending.ts';
import { registerPin } from './commands/pin.ts';
import { registerPolicy } from './commands/policy.ts';
import { registerReport } from './commands/report.ts';
import { registerRun } from './commands/run.ts';
import { registerScan } from './commands/scan.ts';
import { registerTrial } from './commands/trial.ts';
import { registerUndo } from './commands/undo.ts';
import { registerUninstall } from './commands/uninstall.ts';
import { registerUpdate } from './commands/update.ts';
import { keepForPeople } from './for-people.ts';
import { withExamples } from './options.ts';
import { runGuard } from './program.ts';

runGuard((program) => {
  program
    .description('One policy decides allow, confirm or deny before each tool call of Hermes Agent.')
    .version(manifest.version);
  registerPending(program);
  registerGrants(program);
  registerCheck(program);
  registerRun(program);
  registerScan(program);
  registerLog(program);
  registerReport(program);
  registerPolicy(program);
  registerPin(program);
  registerInit(program);
  registerInstall(program);
  registerUninstall(program);
  registerDoctor(program);
  registerTrial(program);
  registerMcp(program);
  registerUndo(program);
  registerUpdate(program);
  registerCompletion(program);
  keepForPeople(program);
  withExamples(program, 'guard install --workspace ~/code/shop', "guard check --command 'cat .env' --explain");
});
