import * as v from 'valibot';
import { ACTIONS, type Action, KINDS, type Kind } from '../access.ts';
import { parseHostPattern } from '../hosts.ts';
import { lowerCaseText, nonEmptyListOf, oneOf, parsed, type Schema, text } from '../yaml/schema.ts';
import { CommandPattern } from './command-pattern.ts';
import { parsePathPattern } from './path-syntax.ts';
import type { Matchers } from './scope.ts';

export const ACTION_NAMES = [...ACTIONS, 'terminal', '*'] as const;

export function actionsNamed(name: (typeof ACTION_NAMES)[number]): readonly Action[] {
  return name === '*' ? ACTIONS : [name === 'terminal' ? 'execute' : name];
}

function checkedBy(parse: (source: string) => unknown): Schema<string> {
  return parsed((source) => {
    parse(source);
    return source;
  });
}

/** `telegram, discord` without brackets is one name to YAML, and would match nobody. */
const name = (schema: Schema<string>): Schema<string> =>
  v.pipe(
    schema,
    v.check((value) => !value.includes(','), 'this is read as one name; write a list as [a, b]'),
  );

export function isChannelName(value: string): boolean {
  return /^[\w.:-]*\w$/.test(value);
}

export const channelName: Schema<string> = v.pipe(
  name(lowerCaseText),
  v.check((value) => value === '*' || isChannelName(value), 'a channel is one platform name, or "*" for all'),
);

export const pathPatterns: Schema<string[]> = nonEmptyListOf(checkedBy(parsePathPattern));

export const MATCHER_ENTRIES = {
  action: v.pipe(
    nonEmptyListOf(oneOf('action', ACTION_NAMES)),
    v.transform((names): Action[] => [...new Set(names.flatMap(actionsNamed))]),
  ),
  channel: v.optional(nonEmptyListOf(channelName)),
  user: v.optional(nonEmptyListOf(name(text))),
  path: v.optional(pathPatterns),
  command: v.optional(nonEmptyListOf(checkedBy((source) => new CommandPattern(source)))),
  kind: v.optional(
    v.pipe(
      nonEmptyListOf(oneOf('kind', [...KINDS, '*'])),
      v.transform((names): Kind[] => names.flatMap((each) => (each === '*' ? KINDS : [each]))),
    ),
  ),
  host: v.optional(nonEmptyListOf(name(parsed(parseHostPattern)))),
  tool: v.optional(nonEmptyListOf(name(text))),
};

const FIELDS: Readonly<Record<Action, readonly (keyof Matchers)[]>> = {
  read: ['path'],
  write: ['path'],
  patch: ['path'],
  execute: ['path', 'command', 'kind'],
  network: ['host'],
  tool: ['tool'],
};

const TARGET_FIELDS = ['path', 'command', 'kind', 'host', 'tool'] as const;

export function fitsAction(matchers: Matchers, action: Action): boolean {
  return TARGET_FIELDS.every((field) => !matchers[field] || FIELDS[action].includes(field));
}

/** Says so when no access of these actions has all the fields that the matchers ask about. */
export function whyNeverMatches(matchers: Matchers): string | undefined {
  if (matchers.action.some((action) => fitsAction(matchers, action))) return undefined;
  const used = TARGET_FIELDS.filter((field) => matchers[field]);
  return `it can never match: no ${matchers.action.join(' or ')} access has a ${used.join(' and a ')}`;
}
