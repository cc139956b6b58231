import { createHash } from 'node:crypto';
import { unlessSlowerThan } from '../../src/core/time-limit.ts';
import { Dice } from '../property/dice.ts';
import { mutate } from './mutate.ts';

/** One way into the product. */
export interface Reader {
  readonly name: string;
  readonly seeds: readonly string[];
  /** Throws if the product misbehaves. Otherwise sums up what it did: a mutant that does something new is kept. */
  readonly read: (text: string) => unknown;
}

export interface Failure {
  readonly reader: string;
  readonly text: string;
  readonly message: string;
}

const MAX_KEPT_LENGTH = 4000;
const MAX_KEPT = 20_000;

/** Endless. Yields once for each mutant: a failure, or nothing. The seed decides all of them. */
export function* fuzz(readers: readonly Reader[], seed: number, hangMs: number): Generator<Failure | undefined> {
  const dice = new Dice(numbersFrom(seed));
  const pools = readers.map((reader) => ({ reader, kept: [...reader.seeds], seen: new Set() }));
  for (;;) {
    const { reader, kept, seen } = dice.pick(pools);
    const text = mutate(dice.pick(dice.chance(50) ? reader.seeds : kept), reader.seeds, dice);
    try {
      const outcome = JSON.stringify(unlessHung(() => reader.read(text), hangMs));
      const hasRoom = text.length <= MAX_KEPT_LENGTH && kept.length < MAX_KEPT;
      if (hasRoom && seen.size < seen.add(outcome).size) kept.push(text);
      yield undefined;
    } catch (error) {
      yield { reader: reader.name, text, message: String(error.stack ?? error) };
    }
  }
}

function* numbersFrom(seed: number): Generator<number> {
  for (let block = 0; ; block++) {
    const bytes = createHash('shake256', { outputLength: 4096 }).update(`${seed} ${block}`).digest();
    for (let at = 0; at < bytes.length; at += 4) yield bytes.readUInt32LE(at);
  }
}

export function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Work is stopped by the clock, but only processor time makes it a hang: the machine may be busy. */
function unlessHung(work: () => unknown, hangMs: number): unknown {
  for (let patience = 2 * hangMs; ; patience *= 3) {
    const start = processorMs();
    const done = unlessSlowerThan(patience, () => ({ outcome: work() }));
    if (processorMs() - start >= hangMs) throw new Error(`it takes more than ${hangMs} ms`);
    if (done) return done.outcome;
  }
}
