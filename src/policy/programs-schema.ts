// `programs:` in a policy. Letter case matters in the names of programs, subcommands and options, and nowhere else.
import * as v from 'valibot';
import { FORBIDDEN, KINDS } from '../core/access.ts';
import { byName, type OptionEntry, OUTPUTS, type ProgramDescription, ROLES } from '../core/program-format.ts';
import { clip } from '../core/text.ts';
import {
  flag,
  listOf,
  mapping,
  oneOf,
  parsed,
  RESERVED_KEYS,
  type Schema,
  section,
  shortOrLong,
  text,
} from '../core/yaml/schema.ts';
import { flagNames, hasOneRepeat, operandRoles, optionNames, plainNames, wordsOf } from './program-names.ts';

const MAX_DEPTH = 4;
const STARTS_SOMETHING = /command|shell|script/;

/** Built on first use, since most policies teach nothing. */
export const programs: Schema<Record<string, ProgramDescription>> = v.lazy(() => named(plainNames, program(0)));

function program(depth: number): Schema<ProgramDescription> {
  const tooDeep = v.never(`subcommands nest at most ${MAX_DEPTH} deep; give the one above a kind instead`);
  const long = v.pipe(
    section({
      ...effects(),
      flags: v.nullish(words(flagNames)),
      options: v.optional(named(optionNames, option())),
      globals: v.optional(named(optionNames, option())),
      subcommands: v.optional(depth < MAX_DEPTH ? named(plainNames, program(depth + 1)) : tooDeep),
      aliases: v.optional(
        v.pipe(
          named(plainNames, text),
          v.transform((given) => Object.fromEntries(byName(given))),
        ),
      ),
      fallback: v.nullish(text),
      clusters: v.nullish(flag),
      options_first: v.nullish(flag),
      last_options: v.nullish(words(optionNames)),
      exact: v.nullish(flag),
      prints: v.nullish(oneOf('output', OUTPUTS)),
    }),
    v.transform((given): ProgramDescription => withoutEmpty(given)),
    v.check(
      ({ kind, subcommands, operands = '' }) => Boolean(kind ?? subcommands) || STARTS_SOMETHING.test(operands),
      `say what it does with "kind" (${KINDS.join(', ')}) or, for a wrapper, "operands: command"`,
    ),
    // To the catalogue, no kind means that the program adds nothing of its own. That is true only of a wrapper.
    v.transform(
      (entry): ProgramDescription =>
        STARTS_SOMETHING.test(entry.operands ?? '') ? entry : { kind: 'unknown', ...entry },
    ),
  );
  const short = v.pipe(
    oneOf('kind', KINDS),
    v.transform((kind) => ({ kind })),
  );
  return shortOrLong<ProgramDescription>(short, long);
}

function option(): Schema<OptionEntry> {
  const role = oneOf('role', ROLES);
  const long = section({
    ...effects(),
    value: v.nullish(role),
    attached: v.nullish(flag),
    skip: v.nullish(v.pipe(text, v.regex(/^\d$/, 'expected a number from 0 to 9'), v.transform(Number))),
    dry_run: v.nullish(flag),
  });
  const short = v.pipe(
    role,
    v.transform((value) => ({ value })),
  );
  return shortOrLong<OptionEntry>(short, v.pipe(long, v.transform(withoutEmpty)));
}

function effects() {
  return {
    kind: v.nullish(listOf(oneOf('kind', KINDS))),
    operands: v.nullish(v.pipe(words(operandRoles), v.check(hasOneRepeat, 'only one role can end in "..."'))),
    note: v.nullish(text),
    forbidden: v.nullish(oneOf('built-in denial', FORBIDDEN)),
  };
}

/** A mapping whose keys each hold one or more names. */
function named<Value>(parseKey: (key: string) => string, value: Schema<Value>): Schema<Record<string, Value>> {
  const withoutRepeats = v.rawCheck<Record<string, unknown>>(({ dataset, addIssue }) => {
    const input = dataset.typed ? dataset.value : {};
    const seen = new Set<string>();
    for (const key of Object.keys(input)) {
      const path: [v.ObjectPathItem] = [{ type: 'object', origin: 'key', input, key, value: input[key] }];
      // valibot skips these silently, and no key may be ignored.
      if (RESERVED_KEYS.includes(key)) addIssue({ message: `"${key}" cannot be a name here`, path });
      for (const name of wordsOf(key)) {
        if (seen.has(name)) addIssue({ message: `"${clip(name, 40)}" is described twice; keep one`, path });
        seen.add(name);
      }
    }
  });
  return v.pipe(mapping, withoutRepeats, v.record(parsed(parseKey) as v.GenericSchema<string>, value));
}

/** Words with spaces or commas between them, or a list of such. */
function words(parse: (source: string) => string): Schema<string> {
  return v.pipe(
    listOf(parsed(parse)),
    v.transform((items) => items.join(' ')),
  );
}

/** A key with nothing after it is as good as absent. */
function withoutEmpty<Entry extends object>(entry: Entry): { [Key in keyof Entry]?: NonNullable<Entry[Key]> } {
  const isEmpty = (value: unknown): boolean =>
    value === null || value === '' || (Array.isArray(value) && !value.length);
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => !isEmpty(value))) as ReturnType<
    typeof withoutEmpty<Entry>
  >;
}
