// `tools:` in a policy. Letter case matters in the names of tools and their arguments.
import * as v from 'valibot';
import { parseWildcard } from '../core/match/wildcard.ts';
import { ARGUMENT_ROLES, type ToolDescription, type ToolRoles, underscored } from '../core/tool-format.ts';
import { mapping, nonEmptyListOf, oneOf, RESERVED_KEYS, type Schema } from '../core/yaml/schema.ts';

/** Built on first use, since most policies describe none. */
export const tools: Schema<Record<string, ToolRoles>> = v.lazy(() => {
  const toolName = v.pipe(v.string(), v.regex(/^[^\s,]+$/, 'name one tool here, as in mcp__files__read or mcp__db__*'));
  const argumentName = v.pipe(v.string(), v.regex(/^[^\s,*[\]]+$/, 'name one argument here, as in path or files.path'));
  const roles = v.pipe(
    nonEmptyListOf(oneOf('access', ARGUMENT_ROLES)),
    v.check((given) => given.length === 1 || !given.includes('text'), '"text" means no access; give it alone'),
  );
  return named(toolName, named(argumentName, roles));
});

function named<Value>(key: v.GenericSchema<string>, value: Schema<Value>): Schema<Record<string, Value>> {
  return v.pipe(
    mapping,
    v.check(
      (given) => !RESERVED_KEYS.some((name) => Object.hasOwn(given, name)),
      `none of these can be a name here: ${RESERVED_KEYS.join(', ')}`,
    ),
    v.record(key, value),
  );
}

export function toolDescriptions(given: Readonly<Record<string, ToolRoles>>): ToolDescription[] {
  return Object.entries(given).map(([name, roles]) => ({ name: parseWildcard(underscored(name)), roles }));
}
