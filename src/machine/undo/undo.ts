import { existsSync } from 'node:fs';
import { GuardError, messageOf } from '../../core/errors.ts';
import { inspect } from '../../core/processes.ts';
import { printable } from '../../core/text.ts';
import { removeBlock } from '../firewall.ts';
import { copyBack } from '../vault.ts';
import { type ActionRecord, whereabouts } from './record.ts';
import type { RecordStore } from './store.ts';

/** Takes an action back and says what came of it. If that fails, the record stays for another try. */
export function undo(record: ActionRecord, store: RecordStore): string {
  try {
    const outcome = reverse(record, store);
    store.remove(record.id);
    return printable(outcome);
  } catch (error) {
    throw new GuardError(printable(`${record.id} was not undone: ${messageOf(error)}`));
  }
}

function reverse(record: ActionRecord, store: RecordStore): string {
  const { id, target } = record;
  if (record.action === 'quarantine') {
    if (!existsSync(store.heldFile(id))) return `Guard does not hold ${target}, so there is nothing to put back.`;
    copyBack(store.heldFile(id), record);
    return `Put back ${target}.`;
  }
  const place = whereabouts(record);
  if (place === 'before-restart') return `The machine has restarted since, which ended this for ${target}.`;
  if (place === 'elsewhere') throw new GuardError('it was done in another container or namespace; undo it there');
  if (record.action === 'block_address') {
    removeBlock(id);
    return `Unblocked ${target}.`;
  }
  if (inspect(record.pid)?.started !== record.started) return `${target} has ended, so there is nothing to resume.`;
  process.kill(record.pid, 'SIGCONT');
  return `Resumed ${target}.`;
}
