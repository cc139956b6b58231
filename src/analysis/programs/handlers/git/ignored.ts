import type { Repository } from './repository.ts';

/** Whether git ignores this path, given from the top of the working tree. Undefined when that cannot be told. */
type IsIgnored = (path: string, isFolder: boolean) => boolean | undefined;

export function ignoredIn(_repository: Repository): IsIgnored {
  return () => undefined;
}

export function alsoIgnored(_patterns: readonly string[], _repository: Repository, _byFiles: IsIgnored): IsIgnored {
  return () => undefined;
}
