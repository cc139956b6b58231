import type { Command } from 'commander';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { printable, printableJson } from '../../core/text.ts';
import { withExamples, withLocations } from '../options.ts';
import { print, warn } from '../output.ts';

interface UndoOptions extends LocationOptions {
  readonly json?: boolean;
}

const PAST_TENSE = { suspend: 'suspended', block_address: 'blocked', quarantine: 'quarantined' } as const;

export function registerUndo(program: Command): void {
  const command = program
    .command('undo')
    .description('resume a process, unblock an address or end a quarantine')
    .argument('[id]', 'the action to take back (default: list them)')
    .option('--json', 'print JSON')
    .action((id: string | undefined, options: UndoOptions) =>
      id === undefined ? list(options) : takeBack(id, options),
    );
  withExamples(withLocations(command), 'guard undo', 'guard undo k7m2x9qa');
}

async function list(options: UndoOptions): Promise<void> {
  const { RecordStore } = await import('../../machine/undo/store.ts');
  const { records, problems } = new RecordStore(locate(options)).list();
  for (const problem of problems) warn(problem);
  const rows = records.map(({ id, created_at, action, target }) => ({ id, created_at, action, target }));
  const lines = rows.map(({ id, created_at, action, target }) =>
    printable(`${id}  ${created_at.replace(/\.\d+/, '')}  ${PAST_TENSE[action]} ${target}`),
  );
  print(options.json ? printableJson(rows) : lines.join('\n') || 'Nothing to undo.');
}

async function takeBack(typed: string, options: UndoOptions): Promise<void> {
  const { RecordStore } = await import('../../machine/undo/store.ts');
  const { undo } = await import('../../machine/undo/undo.ts');
  const { appendToLog } = await import('../../audit/log.ts');
  const { nameOf } = await import('../../gate/approval/people.ts');
  const locations = locate(options);
  const store = new RecordStore(locations);
  const record = store.find(typed);
  const { id, action, target } = record;
  const detail = undo(record, store);
  print(options.json ? printableJson({ id, action, target, detail }) : detail);
  const by = nameOf({ channel: 'cli', local: true });
  appendToLog(locations.log, 'control', { action, target, outcome: 'undone', detail, by, channel: 'cli' });
}
