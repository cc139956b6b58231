import { dirname } from 'node:path';
import { gitIgnores, IgnoreRules } from '../../ignore-files.ts';
import type { Repository } from './repository.ts';

/** Whether git ignores this path, given from the top of the working tree. Undefined when that cannot be told. */
type IsIgnored = (path: string, isFolder: boolean) => boolean | undefined;

export function ignoredIn({ root, survey }: Repository): IsIgnored {
  return gitIgnores(root, survey);
}

/** With the patterns of `git clean -e`, which outrank the files' own. */
export function alsoIgnored(patterns: readonly string[], { root }: Repository, byFiles: IsIgnored): IsIgnored {
  if (patterns.length === 0) return byFiles;
  if (patterns.some((pattern) => pattern.startsWith('!'))) return () => undefined;
  const rules = new IgnoreRules(root, patterns);
  const isListed = (path: string, isFolder: boolean): boolean =>
    path !== '.' && (rules.test(`${root}/${path}`, isFolder) === 'ignored' || isListed(dirname(path), true));
  return (path, isFolder) => isListed(path, isFolder) || byFiles(path, isFolder);
}
