import { MalformedCall } from './malformed.ts';

const MAX_LENGTH = 10_000_000;

/** The patch, unless it is too long to read. */
export function withinPatchLimit(patch: string): string {
  if (patch.length <= MAX_LENGTH) return patch;
  throw new MalformedCall(`a patch may have ${MAX_LENGTH} characters at most; split it up`);
}
