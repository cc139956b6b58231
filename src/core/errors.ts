/** A failure that a person can act on. Its message is printed as it is, with no stack trace. */
export class GuardError extends Error {
  override readonly name: string = 'GuardError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

const WRITE_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full; free some space',
  EDQUOT: 'the disk quota is used up; free some space',
  EROFS: 'the file system is read-only; make it writable',
  EACCES: 'permission is denied; check the owner and mode of the file and its folder',
  ENOTDIR: 'part of its path is a file, not a folder',
};

/** Says what could not be written and what to do about it. The system's code is kept. */
export function writeFailure(what: string, error: unknown): GuardError {
  if (error instanceof GuardError) return error;
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  return Object.assign(new GuardError(`cannot write ${what}: ${WRITE_FAULTS[code] ?? messageOf(error)}`), { code });
}
