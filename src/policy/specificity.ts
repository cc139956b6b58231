import type { Access } from '../core/access.ts';
import type { Scope } from '../core/match/scope.ts';
import { matchesWildcard } from '../core/match/wildcard.ts';

/** Ranks rules that match one access: by their command, then their path, host or tool, then how narrow the rest is. */
export function specificity(scope: Scope, access: Access): number {
  const { channel, user, kind, action } = scope.matchers;
  const narrowness = [user, kind, channel && !channel.includes('*'), action.length === 1].filter(Boolean).length;
  return best(commandScores(scope, access)) * 1e6 + best(targetScores(scope, access)) * 10 + narrowness;
}

function best(scores: readonly number[] = []): number {
  return 1 + Math.max(-1, ...scores);
}

function commandScores({ commands }: Scope, access: Access): number[] | undefined {
  if (access.type !== 'command') return undefined;
  return commands?.filter((pattern) => pattern.matches(access.command.words, true)).map((each) => each.specificity);
}

function targetScores({ globs, hosts, tools }: Scope, access: Access): number[] | undefined {
  if (access.type === 'network' || access.type === 'tool') {
    const name = access.type === 'network' ? access.host : access.names[0].toLowerCase();
    const matching = (hosts ?? tools)?.filter((pattern) => matchesWildcard(pattern, name));
    return matching?.map((pattern) => 2 * pattern.join('').length + (pattern.length === 1 ? 1 : 0));
  }
  if (access.type === 'unknown' || access.path === undefined) return undefined;
  const { real, spelt, folds } = access.path;
  const matching = globs?.filter((glob) => glob.matches(real, true, folds) || glob.matches(spelt, true, folds));
  return matching?.map((glob) => glob.specificity);
}
