/** `v0.22.1`, or a date such as `v2026.4.16`, with a fourth number for a second release that day. */
const RELEASE = /^v(?:20\d\d(?:\.\d+){2,3}|\d{1,3}(?:\.\d+){2})$/;
const DATED = /^v20\d\d\./;

export function isRelease(tag: string): boolean {
  return RELEASE.test(tag);
}

/** Hermes went from dates to versions, so every version is newer than every date. */
export function newestFirst(a: string, b: string): number {
  return Number(DATED.test(a)) - Number(DATED.test(b)) || b.localeCompare(a, 'en', { numeric: true });
}

/** The version that a tag states. A date states none. */
export function versionInTag(tag: string): string | null {
  return isRelease(tag) && !DATED.test(tag) ? tag.slice(1) : null;
}
