import { type Command, InvalidArgumentError, Option } from 'commander';
import { HOSTS, type Host } from '../core/guarded-hosts.ts';

export interface HostOption {
  readonly host: Host | 'hermes';
}

const CHOICES = ['hermes', ...HOSTS];

/** Adds `--host`, and refuses the flags that would do nothing for the chosen one. */
export function withHost(command: Command): Command {
  const option = new Option('--host <name>', 'the agent').choices(CHOICES).default('hermes').argParser(hostNamed);
  return command.addOption(option).hook('preAction', () => {
    const options = command.opts();
    const idle = (options.host === 'hermes' ? ['channel'] : ['profile', 'python']).find((name) => name in options);
    if (idle) command.error(`error: --${idle} does not apply to --host ${options.host}`);
  });
}

function hostNamed(value: string): string {
  const name = value.trim().toLowerCase();
  if (CHOICES.includes(name)) return name;
  throw new InvalidArgumentError(`Name one of ${CHOICES.join(', ')}.`);
}
