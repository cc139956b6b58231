// The subcommands that run once for each tool call, bundled apart so that nothing else slows their start.
import { registerCheck } from './commands/check.ts';
import { runGuard } from './program.ts';

runGuard(registerCheck);
