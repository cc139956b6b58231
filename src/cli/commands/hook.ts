import { Argument, type Command } from 'commander';
import { BLOCKING_STATUS, HOOK_HOSTS, type HookHost } from '../../adapter/hooks/events.ts';
import { hostHome } from '../../core/guarded-hosts.ts';
import { readAll } from '../../core/lines.ts';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { withExamples, withLocations } from '../options.ts';
import { write } from '../output.ts';

interface HookOptions extends LocationOptions {
  readonly channel?: string;
}

const MAX_INPUT_MEGABYTES = 32;

export function registerHook(program: Command): void {
  const command = program
    .command('hook')
    .summary("answer one event of another agent's hooks")
    .description('Answer the hook event on stdin, in the format of that host. "guard install --host" registers it.')
    .addArgument(new Argument('<host>', 'whose hook it is').choices(HOOK_HOSTS))
    .option('--channel <name>', 'the channel (default: $HERMES_GUARD_CHANNEL or cli; for hermes, that of the session)')
    // A mistyped hook must not let calls through.
    .exitOverride(({ exitCode }) => process.exit(exitCode && BLOCKING_STATUS))
    .action(hook);
  withExamples(withLocations(command), 'guard hook claude < call.json', 'guard hook codex --channel codex < call.json');
}

async function hook(host: HookHost, options: HookOptions): Promise<void> {
  process.exitCode = BLOCKING_STATUS;
  const [{ answerHook }, { TimedGate }] = [
    await import('../../adapter/dispatch/answer.ts'),
    await import('../../adapter/dispatch/timed-gate.ts'),
  ];
  const locations = locate(options);
  const home = host === 'hermes' ? undefined : hostHome(host, locations.userHome);
  const { stdout, stderr, status } = await answerHook(() => readAll(0, MAX_INPUT_MEGABYTES), {
    registeredAs: host,
    gate: new TimedGate(locations, { protect: [__dirname], host: home }),
    channel: options.channel === undefined ? undefined : options.channel.trim().toLowerCase() || 'unknown',
    env: process.env,
  });
  write('stdout', stdout);
  write('stderr', stderr);
  // The host waits for the process, which a Watcher's idle connection would keep alive.
  process.exit(status);
}
