// `guard check`, bundled apart so that nothing else slows its start.
import { registerCheck } from './commands/check.ts';
import { runGuard } from './program.ts';

runGuard(registerCheck);
