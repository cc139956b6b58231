import manifest from '../../package.json' with { type: 'json' };
import { registerCheck } from './commands/check.ts';
import { registerCompletion } from './commands/completion.ts';
import { registerDoctor } from './commands/doctor.ts';
import { registerGrants } from './commands/grants.ts';
import { registerHook } from './commands/hook.ts';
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
import { fitOneScreen } from './overview.ts';
import { runGuard } from './program.ts';

const GROUPS = {
  'Grants and approvals:': [registerGrants, registerPending],
  'Updates:': [registerUpdate],
  'Policy and evidence:': [registerCheck, registerPolicy, registerPin, registerLog, registerReport],
  'Risky work:': [registerRun, registerTrial, registerScan, registerMcp, registerUndo],
  'Setting up:': [registerInstall, registerUninstall, registerDoctor, registerInit, registerHook, registerCompletion],
};

runGuard((program) => {
  program
    .description('One policy decides allow, confirm or deny before each tool call of an agent.')
    .version(manifest.version);
  for (const [heading, registrars] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const register of registrars) register(program);
  }
  fitOneScreen(program);
  keepForPeople(program);
});
