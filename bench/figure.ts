import type { Place } from './place.ts';

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

/** One group of figures, measured in a home folder of its own. */
export type Section = (place: Place, commands: readonly string[]) => Promise<Figure[]>;

export function milliseconds(name: string, value: number): Figure {
  return { name, value, unit: 'ms' };
}

export function ratio(name: string, value: number, limit: number): Figure {
  const target = { text: `at most ${Number(limit.toPrecision(2))}`, isMet: value <= limit };
  return { name, value, unit: 'times', target };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** A small corpus is repeated until there are this many timings. */
const MIN_TIMINGS = 5000;

export function padded(commands: readonly string[]): string[] {
  return Array.from({ length: Math.ceil(MIN_TIMINGS / commands.length) }, () => commands).flat();
}

/** The median time for one command, on the pass after a warm-up pass. */
export function medianOver(commands: readonly string[], decide: (command: string) => unknown): number {
  const pass = (): number[] => padded(commands).map((command) => timed(() => decide(command)));
  pass();
  return median(pass());
}

/** The median time of each job. They take turns, so that a busy moment slows them all alike. */
export function mediansInTurn(rounds: number, jobs: readonly (() => unknown)[], time = timed): number[] {
  const times = Array.from({ length: rounds }, () => jobs.map(time));
  return jobs.map((_, index) => median(times.map((round) => round[index] ?? Number.NaN)));
}
