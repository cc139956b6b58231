import { localTime } from '../../audit/time.ts';
import { VERDICTS, type Verdict } from '../../core/access.ts';

export type Counts = Record<Verdict, number>;

export interface Period extends Counts {
  /** The leading part of a local time, such as `2026-04-17` for a day. */
  readonly start: string;
}

export interface Timeline {
  readonly unit: (typeof UNITS)[number]['unit'];
  readonly periods: readonly Period[];
}

const HOUR_MS = 3_600_000;
const YEARS = { unit: 'year', digits: 4, stepHours: 24 * 28 } as const;
/** A step is short enough never to skip a period. */
const UNITS = [
  { unit: 'hour', digits: 13, stepHours: 1, upToDays: 2 },
  { unit: 'day', digits: 10, stepHours: 12, upToDays: 92 },
  { unit: 'month', digits: 7, stepHours: 24, upToDays: 5 * 366 },
  { ...YEARS, upToDays: Infinity },
] as const;

/** Every time zone's hours begin on a quarter of an hour. */
const SLOT_MS = HOUR_MS / 4;

export function noCounts(): Counts {
  return { allow: 0, confirm: 0, deny: 0 };
}

export function totalOf({ allow, confirm, deny }: Counts): number {
  return allow + confirm + deny;
}

export function countsAt<Key>(table: Map<Key, Counts>, key: Key): Counts {
  const counts = table.get(key) ?? noCounts();
  table.set(key, counts);
  return counts;
}

export function slotOf(time: number): number {
  return Math.floor(time / SLOT_MS) * SLOT_MS;
}

/** The slots gathered in the finest unit that fits a chart, with the quiet periods between them. */
export function timelineOf(slots: ReadonlyMap<number, Counts>, first: number, last: number): Timeline {
  const { unit, digits, stepHours } = UNITS.find(({ upToDays }) => last - first <= upToDays * 24 * HOUR_MS) ?? YEARS;
  const periods = new Map<string, Counts>();
  const periodAt = (time: number): Counts =>
    countsAt(periods, localTime(time).slice(0, digits) + (unit === 'hour' ? ':00' : ''));
  for (let time = first; time < last; time += stepHours * HOUR_MS) periodAt(time);
  for (const [time, counts] of slots) {
    const period = periodAt(time);
    for (const verdict of VERDICTS) period[verdict] += counts[verdict];
  }
  return { unit, periods: Array.from(periods, ([start, counts]) => ({ start, ...counts })) };
}
