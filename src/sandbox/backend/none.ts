export interface NoBackend {
  readonly name: 'none';
  /** A clause, such as "bubblewrap is not installed". */
  readonly reason: string;
  /** A sentence. */
  readonly fix: string;
}

export function none(reason: string, fix: string): NoBackend {
  return { name: 'none', reason, fix };
}
