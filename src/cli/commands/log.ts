import { type Command, InvalidArgumentError } from 'commander';
import { EVENTS, type LogEntry } from '../../audit/entry.ts';
import type { LogQuery } from '../../audit/query.ts';
import { localTime } from '../../audit/time.ts';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { printableJson } from '../../core/text.ts';
import { collect, collectList, withExamples, withLocations } from '../options.ts';
import { paint, warn, write } from '../output.ts';

interface LogOptions extends LocationOptions, LogQuery {
  readonly json?: boolean;
}

const WRITE_AT_LENGTH = 32_768;

export function registerLog(program: Command): void {
  const command = program
    .command('log')
    .summary('show decisions, and who approved what')
    .description(
      'Show decisions, approvals, grants and what screening found, oldest first. Each filter but the times may be repeated.',
    );
  withLogFilters(command)
    .option('--verdict <verdict>', 'only decisions that were allow, confirm or deny', collectList)
    .option('--event <event>', `one of ${EVENTS.join(', ')}`, collectList)
    .option('--rule <id>', 'a rule that judged any of the accesses; * is a wildcard', collect)
    .option('--path <pattern>', 'a file, a pattern, or a folder with all below it', collect)
    .option('-n, --limit <count>', 'only the newest so many', parseCount)
    .option('-f, --follow', 'go on printing entries as they are logged')
    .option('--json', 'print one JSON object a line')
    .action(log);
  withExamples(
    withLocations(command),
    'guard log --since 2h --verdict confirm,deny',
    'guard log --event approve,reject --channel telegram',
    'guard log --follow --limit 10',
  );
}

/** The filters that `log` and `report` share. */
export function withLogFilters(command: Command): Command {
  return command
    .option('--since <time>', 'from this long ago or this local time, as in 30m, 7d or 2026-04-17')
    .option('--until <time>', 'up to this long ago or this local time')
    .option('--channel <name>', 'the channel', collectList)
    .option('--session-id <id>', 'the session', collect)
    .option('--user <id>', "the sender's id", collectList);
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

async function log(options: LogOptions): Promise<void> {
  const { queryLog } = await import('../../audit/query.ts');
  const format = options.json ? printableJson : await lineFormat();
  let [shown, unreadable] = [0, 0];
  for await (const entries of queryLog(options, locate(options), () => unreadable++)) {
    let text = '';
    for (const entry of entries) {
      shown++;
      text += `${format(entry)}\n`;
      if (text.length < WRITE_AT_LENGTH) continue;
      write('stdout', text);
      text = '';
    }
    write('stdout', text);
    if (unreadable > 0) warn(`lines of the log that could not be read: ${unreadable}`);
    unreadable = 0;
  }
  if (shown === 0 && !options.json) write('stderr', 'No entries.\n');
}

async function lineFormat(): Promise<(entry: LogEntry) => string> {
  const { describeEntry } = await import('../../audit/describe.ts');
  const labels = {
    allow: paint('green', 'allow  '),
    confirm: paint('yellow', 'confirm'),
    deny: paint('red', 'deny   '),
    approve: paint('bold', 'approve'),
    reject: paint('bold', 'reject '),
    grant: paint('dim', 'grant  '),
    revoke: paint('dim', 'revoke '),
    screen: paint('yellow', 'screen '),
    reminder: paint('dim', 'remind '),
    pin: paint('dim', 'pin    '),
    control: paint('yellow', 'control'),
  };
  return (entry) =>
    `${localTime(entry.time)}  ${labels[entry.event === 'decision' ? entry.decision : entry.event]}  ${describeEntry(entry)}`;
}
