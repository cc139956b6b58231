// What it takes to undo an action. It is written down before the action happens.
import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { procLink } from '../../core/processes.ts';
import { pid } from '../input.ts';

export const RECORD_ID = /^[a-z\d]{8}$/;

const common = { version: v.literal(1), id: v.pipe(v.string(), v.regex(RECORD_ID)), created_at: v.string() };
/** Process ids and firewall rules mean something only within one boot and one namespace. */
const world = { boot: v.string(), namespace: v.string() };

export const actionRecord = v.variant('action', [
  v.object({ ...common, action: v.literal('suspend'), target: v.string(), pid, started: v.number(), ...world }),
  v.object({ ...common, action: v.literal('block_address'), target: v.string(), ...world }),
  v.object({
    ...common,
    action: v.literal('quarantine'),
    target: v.pipe(v.string(), v.startsWith('/')),
    sha256: v.string(),
    mode: v.number(),
    uid: v.number(),
    gid: v.number(),
    modified_ms: v.number(),
  }),
]);

export type ActionRecord = v.InferOutput<typeof actionRecord>;
export type RecordOf<Action> = Extract<ActionRecord, { action: Action }>;
export type Change<Record = ActionRecord> = Record extends unknown ? Omit<Record, keyof typeof common> : never;

export function undoCommand(id: string): string {
  return `guard undo ${id}`;
}

export function worldOf(kind: 'pid' | 'net'): { boot: string; namespace: string } {
  const boot = process.platform === 'linux' ? readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim() : '';
  return { boot, namespace: procLink(process.pid, `ns/${kind}`) ?? '' };
}

export function whereabouts(record: RecordOf<'suspend' | 'block_address'>): 'here' | 'elsewhere' | 'before-restart' {
  const { boot, namespace } = worldOf(record.action === 'suspend' ? 'pid' : 'net');
  if (record.boot !== boot) return 'before-restart';
  return record.namespace === namespace ? 'here' : 'elsewhere';
}
