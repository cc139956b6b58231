import { rmSync } from 'node:fs';
import * as v from 'valibot';
import { readRecord, writeRecord } from './records.ts';
import type { Store } from './store.ts';

/** The release that was last applied, which `hermes update` or a checkout can move away from. */
export const Pin = v.object({ tag: v.string(), commit: v.string() });
export type Pin = v.InferOutput<typeof Pin>;

export function readPin(store: Store): Pin | null {
  try {
    return readRecord(store.pin, Pin) ?? null;
  } catch {
    // It only tells of drift, so its loss must not stand in the way of a rollback.
    return null;
  }
}

export function writePin(store: Store, pin: Pin | null): void {
  if (pin) writeRecord(store.pin, { version: 1, ...pin });
  else rmSync(store.pin, { force: true });
}
