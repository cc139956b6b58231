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
