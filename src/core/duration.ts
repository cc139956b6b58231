const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** The seconds in a length of time such as `90s` or `1h30m`. Zero for anything else. */
export function secondsIn(length: string): number {
  const parts = /^(?:\d{1,6}[smhdw])+$/i.test(length) ? [...length.toLowerCase().matchAll(/(\d+)(\D)/g)] : [];
  return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_SECONDS[unit] ?? 0), 0);
}
