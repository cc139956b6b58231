import type { Command } from 'commander';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { Judge } from '../../gate/judge.ts';
import { callOf } from '../../gate/request.ts';
import { withExamples, withLocations } from '../options.ts';
import { write } from '../output.ts';

interface RunOptions extends LocationOptions {
  readonly channel?: string;
  readonly sessionId?: string;
  readonly user?: string;
}

export function registerRun(program: Command): void {
  const command = program
    .command('run')
    .summary('run a command in a sandbox that enforces the policy')
    .description("Run a command in a sandbox that enforces the policy. Exits with the command's status.")
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program and its arguments')
    .option('--channel <name>', 'the channel (default: $HERMES_GUARD_CHANNEL or cli)')
    .option('--session-id <id>', 'the session, for session grants')
    .option('--user <id>', "the sender's id")
    .action(run);
  withExamples(withLocations(command), 'guard run -- npm test', "guard run --channel cron -- sh -c 'make | tail'");
}

async function run(command: string[], options: RunOptions): Promise<void> {
  const { runConfined } = await import('../../sandbox/run.ts');
  const judge = new Judge(locate(options), { protect: [__dirname] });
  const caller = callOf({ ...options, session_id: options.sessionId }, judge.locations.userHome);
  const { status, note } = await runConfined(command, { judge, caller, cwd: process.cwd() });
  process.exitCode = status;
  if (note) write('stderr', `${note}\n`);
}
