import { secondsIn } from '../core/duration.ts';
import { GuardError } from '../core/errors.ts';

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?))?$/;

/** As in `2026-04-17 21:00:00`, in this machine's time zone. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

/** One end of a period, in milliseconds. A date without a time of day is included whole. */
export function parseBound(flag: 'since' | 'until', typed: string): number {
  const text = typed.trim().toUpperCase();
  if (secondsIn(text) > 0) return Date.now() - secondsIn(text) * 1000;
  const [, day = '', clock = flag === 'since' ? '00:00' : '23:59:59.999'] = MOMENT.exec(text) ?? [];
  const moment = Date.parse(`${day}T${clock}`);
  // To `Date`, 31 February is a day in March.
  if (day && !Number.isNaN(moment) && new Date(day).toISOString().startsWith(day)) return moment;
  throw new GuardError(`--${flag}: expected how long ago or when, such as 30m, 7d, 2026-04-17 or "2026-04-17 21:00"`);
}
