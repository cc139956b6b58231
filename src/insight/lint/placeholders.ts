import { statEntry } from '../../core/file-view.ts';
import { expandHome } from '../../core/locations.ts';
import { parsePathPattern } from '../../core/match/path-syntax.ts';
import type { Flaw, Subject } from './flaw.ts';

/** How examples and templates spell a path that the reader is to fill in. */
const PLACEHOLDERS = [
  /\/path[/_-]to\b/i,
  /^\/(?:home|users)\/(?:you|me|user|user[_-]?name|name|example)(?=\/|$)/i,
  /\/(?:your(?:[_-][^/]*|name|user(?:name)?|project|repo)?|(?:change|replace)[_-]?(?:me|this)|placeholder)(?=\/|$)/i,
  /\/(?:TODO|FIXME|USERNAME|X{3,}|\.{3}|…)(?=\/|$)/,
  /<[^/]+>/,
  // Variables are not expanded.
  /\$[A-Z_]{2,}|%[A-Z_]{2,}%/,
];

export function placeholders({ policy, locations }: Subject): Flaw[] {
  /** A folder may really have such a name. */
  const isUnfilled = (prefix: string): boolean =>
    PLACEHOLDERS.some((placeholder) => {
      const found = placeholder.exec(prefix);
      if (found === null) return false;
      const end = `${prefix}/`.indexOf('/', found.index + found[0].length);
      return statEntry(expandHome(prefix.slice(0, end), locations.userHome)) === undefined;
    });
  return policy.parts.rules.flatMap((rule) => {
    const { path = [], except = [] } = rule.scope.matchers;
    return [...path, ...except]
      .filter((pattern) => parsePathPattern(pattern).some(({ prefix }) => isUnfilled(prefix)))
      .map((pattern) => ({
        check: 'placeholder',
        rule,
        message: `"${pattern}" looks like a placeholder, and does not exist; put the real path there`,
      }));
  });
}
