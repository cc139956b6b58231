import type { Anchors } from '../core/anchors.ts';
import { messageOf } from '../core/errors.ts';
import { Scope } from '../core/match/scope.ts';
import type { Problem } from '../core/yaml/problems.ts';
import type { YamlFile } from '../core/yaml/yaml-file.ts';
import type { Rule } from './policy.ts';
import type { RuleEntry } from './schema.ts';

export interface RuleSource {
  readonly yaml: YamlFile;
  readonly entries: readonly RuleEntry[];
  /** Set for a channel file, whose rules apply to that channel alone. */
  readonly channel?: string;
}

/** The enabled rules of all files, the main one first. What no schema can see is added to `problems`. */
export function compileRules(sources: readonly RuleSource[], anchors: Anchors, problems: Problem[]): Rule[] {
  const mainIds = new Set<string>();
  return sources.flatMap(({ yaml, entries, channel }) => {
    const ids = channel === undefined ? mainIds : new Set(mainIds);
    return entries.flatMap((entry, index) => {
      const report = (key: string, message: string): Rule[] => {
        problems.push(yaml.problemAt(['rules', yaml.positionIn('rules', index), key], message));
        return [];
      };
      if (entry.enabled === false) return [];
      if (ids.has(entry.id)) return report('id', `another rule has the id "${entry.id}"; rename one`);
      ids.add(entry.id);
      if (channel !== undefined && entry.channel?.some((name) => name !== channel && name !== '*')) {
        return report('channel', `this file is for ${channel} alone; remove "channel", or move the rule`);
      }
      try {
        return compileRule(channel === undefined ? entry : { ...entry, channel: [channel] }, yaml.file, anchors);
      } catch (error) {
        return report('path', messageOf(error));
      }
    });
  });
}

/** `except` narrows a denial. On any other rule it is a denial of its own. */
function compileRule(entry: RuleEntry, file: string, anchors: Anchors): Rule[] {
  const { id, effect, except, action, channel } = entry;
  const matchers = effect === 'deny' ? entry : { ...entry, except: undefined };
  const scope = new Scope(matchers, effect === 'allow' ? 'allowance' : 'denial', anchors);
  const rule: Rule = { id, effect, reason: entry.reason?.trim() || undefined, scope, file };
  if (effect === 'deny' || except === undefined) return [rule];

  const excepted = new Scope({ action, channel, path: except }, 'denial', anchors);
  return [
    rule,
    { id: `${id}#except`, effect: 'deny', reason: `rule ${id} makes an exception of it`, scope: excepted, file },
  ];
}
