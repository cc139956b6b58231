import type { Command } from 'commander';
import { GuardError } from '../../core/errors.ts';
import { type LocationOptions, localChannel, locate } from '../../core/locations.ts';
import { isChannelName } from '../../core/match/matcher-schema.ts';
import { printable, printableJson } from '../../core/text.ts';
import type { NamedPin } from '../../gate/pins/pins.ts';
import { collect, collectList, withExamples, withLocations } from '../options.ts';
import { print, warn } from '../output.ts';

interface PinOptions extends LocationOptions {
  readonly json?: boolean;
}

interface AddOptions extends PinOptions {
  readonly id?: string;
  readonly channel?: readonly string[];
  readonly rule?: readonly string[];
}

export function registerPin(program: Command): void {
  const pin = program.command('pin').description('keep a few standing rules in view of the model');
  withExamples(pin, "guard pin add 'Ask before adding a dependency.'", 'guard pin list');
  const subcommand = (name: string, description: string): Command =>
    pin.command(name).description(description).option('--json', 'print JSON');

  const adding = subcommand('add', 'add a standing rule, in plain language, to the policy')
    .argument('<text...>', 'the rule')
    .option('--id <id>', 'its name (default: its first words)')
    .option('--channel <name>', 'only on this channel; may be repeated (default: all)', collectList)
    .option('--rule <id>', 'a policy rule that enforces it; may be repeated', collect)
    .action(add);
  withExamples(withLocations(adding), "guard pin add 'Never open .env files.' --channel cli --rule env-files");

  const listing = subcommand('list', 'list the pins')
    .option('--channel <name>', 'only those that this channel gets')
    .option('--reminder', 'print what the model is told instead')
    .action(list);
  withExamples(withLocations(listing), 'guard pin list', 'guard pin list --channel telegram --reminder');

  const removing = subcommand('remove', 'take a pin out of the policy').argument('<id>', 'its name').action(remove);
  withExamples(withLocations(removing), 'guard pin remove never-open-env-files');
}

async function add(words: readonly string[], options: AddOptions): Promise<void> {
  const { addPin } = await import('../../insight/pin-desk.ts');
  const { id, channel, rule: rules } = options;
  const { pin, warnings } = addPin({ id, text: words.join(' '), channel, rules }, locate(options));
  for (const warning of warnings) warn(warning);
  print(options.json ? printableJson(pinJson(pin)) : `Pinned ${pinText(pin)}`);
}

async function list(options: PinOptions & { channel?: string; reminder?: boolean }): Promise<void> {
  const channel = options.channel?.trim().toLowerCase();
  if (channel !== undefined && !isChannelName(channel))
    throw new GuardError('--channel takes one platform name, such as cli or telegram');
  const { loadPolicy } = await import('../../insight/policy-files.ts');
  const { fullReminder, named, pinsOn } = await import('../../gate/pins/pins.ts');
  const policy = loadPolicy(locate(options));
  if (options.reminder) {
    const reminder = policy.parts.pins ? fullReminder(policy, { channel: channel ?? localChannel() }) : null;
    print(options.json ? printableJson({ reminder }) : (reminder ?? 'Nothing: the policy has no "pins".'));
    return;
  }
  const pins = channel === undefined ? named(policy.parts.pins ?? []) : pinsOn(policy, channel);
  if (options.json) print(printableJson(pins.map(pinJson)));
  else print(...(pins.length > 0 ? pins.map(pinText) : ['No pins.']));
}

async function remove(id: string, options: PinOptions): Promise<void> {
  const { removePin } = await import('../../insight/pin-desk.ts');
  const { pin, left } = removePin(id, locate(options));
  const note = left > 0 ? [] : ['The model still gets a summary of the policy; delete its "pins:" line to end that.'];
  print(...(options.json ? [printableJson(pinJson(pin))] : [`Removed ${pinText(pin)}`, ...note]));
}

function pinJson({ id, text, channel = ['*'], rules = [] }: NamedPin): object {
  return { id, text, channel, rules };
}

function pinText({ id, text, channel, rules }: NamedPin): string {
  const notes = [channel && `on ${channel.join(', ')}`, rules && `enforced by ${rules.join(', ')}`].filter(Boolean);
  return printable(`${id}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}: ${text}`);
}
