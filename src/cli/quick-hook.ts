// `guard hook`, bundled apart so that it starts quickly and does not slow a check.
import { registerHook } from './commands/hook.ts';
import { runGuard } from './program.ts';

runGuard(registerHook);
