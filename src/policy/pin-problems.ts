import { clip } from '../core/text.ts';
import type { Problem } from '../core/yaml/problems.ts';
import { suggest } from '../core/yaml/schema.ts';
import type { YamlFile } from '../core/yaml/yaml-file.ts';
import { BUILTIN_STOPS } from './builtin-stops.ts';
import type { RuleSource } from './compile.ts';
import type { Pin } from './parts-schema.ts';

/** What no schema can see. A rule that is switched off may still be named, so that switching it breaks nothing. */
export function pinProblems(yaml: YamlFile, pins: readonly Pin[], sources: readonly RuleSource[]): Problem[] {
  const ids = sources.flatMap(({ entries }) => entries.map(({ id }) => id));
  const exists = (rule: string): boolean => BUILTIN_STOPS.includes(rule) || ids.includes(rule.replace(/#except$/, ''));
  return pins.flatMap(({ id, rules = [] }, index) => {
    const at = (key: string, message: string): Problem =>
      yaml.problemAt(['pins', yaml.positionIn('pins', index), key], message);
    const isRepeat = id !== undefined && pins.findIndex((other) => other.id === id) < index;
    return [
      ...(isRepeat ? [at('id', `another pin has the id "${id}"; rename one`)] : []),
      ...rules
        .filter((rule) => !exists(rule))
        .map((rule) => clip(rule, 60))
        .map((rule) => at('rules', `no rule has the id "${rule}"; ${fixFor(rule, ids)}`)),
    ];
  });
}

export function fixFor(unknownRule: string, ids: readonly string[]): string {
  if (unknownRule.startsWith('builtin:')) return suggest(unknownRule, BUILTIN_STOPS);
  return ids.length > 0 ? suggest(unknownRule, ids) : 'add it first';
}
