import { createInterface } from 'node:readline';
import { type Command, InvalidArgumentError } from 'commander';
import { GuardError } from '../../core/errors.ts';
import { type LocationOptions, localChannel, locate } from '../../core/locations.ts';
import { printableJson } from '../../core/text.ts';
import type { Promotion } from '../../sandbox/trial/promote.ts';
import type { TrialRecord } from '../../sandbox/trial/record.ts';
import type { Asker } from '../../sandbox/trial/rulings.ts';
import { withExamples, withLocations } from '../options.ts';
import { print, warn, write } from '../output.ts';
import { seconds } from '../time-option.ts';

interface Options extends LocationOptions {
  readonly json?: boolean;
  readonly channel?: string;
}

interface RunOptions extends Options {
  readonly from: string;
  readonly network?: boolean;
  readonly timeout?: number;
  readonly memory?: number;
  readonly processes?: number;
}

interface PromoteOptions extends Options {
  readonly to?: string;
  readonly yes?: boolean;
}

const CHANNEL = ['--channel <name>', 'whose policy applies (default: $HERMES_GUARD_CHANNEL or cli)'] as const;
const EXIT_CODES = { clean: 0, suspicious: 2, dangerous: 3, inconclusive: 4 } as const;
const COMMAND_FAILED = 5;

export function registerTrial(program: Command): void {
  const trial = program.command('trial').description('try a command on a throwaway copy, then keep or drop its work');
  withExamples(trial, 'guard trial run -- ./codemod.sh', 'guard trial promote k7m2x9qa');
  const finish = (command: Command, ...examples: string[]): Command =>
    withExamples(withLocations(command.option('--json', 'print JSON')), ...examples);

  const running = trial
    .command('run')
    .summary('run a command on a copy, and report what it did')
    .description(
      'Run a command on a copy, among decoy credentials, and report what it did. Exits 0 for clean, 2 for ' +
        'suspicious, 3 for dangerous, 4 for inconclusive, and 5 if it was clean but the command failed.',
    )
    .argument('<command...>', 'the program and its arguments, after --')
    .option('--from <source>', 'folder or git URL to copy', '.')
    .option('--network', 'let it use the network')
    .option('--timeout <time>', 'time limit, such as 90s or 10m', seconds)
    .option('--memory <mb>', 'memory limit in megabytes', wholeNumber)
    .option('--processes <count>', 'limit on processes', wholeNumber)
    .option(...CHANNEL)
    .action(run);
  finish(
    running,
    'guard trial run -- ./codemod.sh',
    'guard trial run --from ~/Downloads/tool --network -- npm install',
  );
  finish(trial.command('list').description('list the trials, newest first').action(list), 'guard trial list');
  const showing = trial.command('show').description("print a trial's whole report and diff").argument('<id>');
  finish(showing.action(show), 'guard trial show k7m2x9qa');
  const discarding = trial.command('discard').description('remove a trial').argument('<id>');
  finish(discarding.action(discard), 'guard trial discard k7m2x9qa');
  const promoting = trial
    .command('promote')
    .description("preview a trial's changes, ask, and apply all or none")
    .argument('<id>')
    .option('--to <dir>', 'folder to change (default: the one that was copied)')
    .option('-y, --yes', 'do not ask')
    .option(...CHANNEL)
    .action(promote);
  finish(promoting, 'guard trial promote k7m2x9qa');
}

async function run(command: string[], options: RunOptions): Promise<void> {
  const { runTrial } = await import('../../sandbox/trial/trial.ts');
  const { from, network = false, timeout, memory, processes } = options;
  const limits = {
    ...(timeout && { seconds: timeout }),
    ...(memory && { memoryMb: memory }),
    ...(processes && { processes }),
  };
  const cancel = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => cancel.abort());
  const trial = await runTrial({
    ...asker(options),
    command,
    from,
    network,
    limits,
    signal: cancel.signal,
    isPerson: true,
  });
  await report(trial, options, true);
  process.exitCode = EXIT_CODES[trial.run.verdict] || (trial.run.exitCode === 0 ? 0 : COMMAND_FAILED);
}

async function list(options: Options): Promise<void> {
  const { TrialStore } = await import('../../sandbox/trial/store.ts');
  const { listLine } = await import('../trial-text.ts');
  const { trials, problems } = new TrialStore(locate(options)).list();
  for (const problem of problems) warn(problem);
  print(options.json ? printableJson(trials) : trials.map(listLine).join('\n') || 'There are no trials.');
}

async function show(id: string, options: Options): Promise<void> {
  const { readTrial, TrialStore } = await import('../../sandbox/trial/store.ts');
  await report(readTrial(new TrialStore(locate(options)).find(id)), options, false);
}

async function discard(typed: string, options: Options): Promise<void> {
  const { discardTrial } = await import('../../sandbox/trial/promote.ts');
  const id = await discardTrial(typed, locate(options));
  print(options.json ? printableJson({ discarded: id }) : `Discarded trial ${id}.`);
}

async function promote(id: string, options: PromoteOptions): Promise<void> {
  const { promoteTrial } = await import('../../sandbox/trial/promote.ts');
  const { previewLines, promotedLine } = await import('../trial-text.ts');
  const confirm = async (promotion: Promotion): Promise<boolean> => {
    write(options.json ? 'stderr' : 'stdout', `${previewLines(promotion).join('\n')}\n`);
    return options.yes ?? (await ask());
  };
  const done = await promoteTrial({ ...asker(options), id, to: options.to, confirm });
  if (done.writes.length > 0) await logPromotion(done, asker(options));
  const applied = done.writes.map(({ ruling, ...change }) => ({ ...change, rule: ruling.rule }));
  print(options.json ? printableJson({ id: done.trial.id, to: done.target, applied }) : promotedLine(done));
}

async function logPromotion(done: Promotion, { locations, caller: { channel } }: Asker): Promise<void> {
  const { appendToLog } = await import('../../audit/log.ts');
  const { nameOf } = await import('../../gate/approval/people.ts');
  const { promotedLine } = await import('../trial-text.ts');
  const [detail, by] = [promotedLine(done), nameOf({ channel, local: true })];
  appendToLog(locations.log, 'control', {
    channel,
    action: 'promote',
    target: done.trial.id,
    outcome: 'done',
    detail,
    by,
  });
}

async function report(trial: TrialRecord, options: Options, isBrief: boolean): Promise<void> {
  const { TrialStore } = await import('../../sandbox/trial/store.ts');
  const { diffOf } = await import('../../sandbox/trial/diff.ts');
  const { trialLines } = await import('../trial-text.ts');
  const diff = trial.changes.length > 0 ? diffOf(new TrialStore(locate(options)).find(trial.id)) : '';
  print(options.json ? printableJson({ ...trial, diff }) : trialLines(trial, diff, isBrief).join('\n'));
}

async function ask(): Promise<boolean> {
  if (!process.stdin.isTTY) throw new GuardError('there is no terminal to ask on; add --yes to apply these changes');
  write('stderr', 'Apply these changes? [y/N] ');
  const lines = createInterface({ input: process.stdin, terminal: false });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(?:es)?$/i.test(value.trim());
}

function asker(options: Options): Asker {
  const channel = options.channel?.trim().toLowerCase() || localChannel();
  return { locations: locate(options), caller: { channel }, protect: [__dirname] };
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new InvalidArgumentError('Expected a whole number, 1 or more.');
  return Number(text);
}
