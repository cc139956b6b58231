// The building blocks of the policy's and the grants' schemas: forgiving about form, strict about meaning.
import { distance } from 'fastest-levenshtein';
import * as v from 'valibot';
import { messageOf } from '../errors.ts';
import { clip, isRecord } from '../text.ts';

export type Schema<Output> = v.GenericSchema<unknown, Output>;

const UNKNOWN_KEY = 'unknown key, known:';
const MISSING_KEY = 'missing key';
/** valibot skips these silently, and no key may be ignored. */
export const RESERVED_KEYS = ['__proto__', 'prototype', 'constructor'];
export const BOOLEANS: Readonly<Record<string, boolean>> = {
  true: true,
  yes: true,
  on: true,
  false: false,
  no: false,
  off: false,
};

export function suggest(typed: string, known: readonly string[]): string {
  const [best] = known.toSorted((a, b) => distance(typed, a) - distance(typed, b));
  const isClose =
    best !== undefined && (distance(typed, best) <= Math.max(2, best.length / 3) || typed.startsWith(best));
  return isClose ? `did you mean "${best}"?` : `use one of: ${known.join(', ')}`;
}

export const text: Schema<string> = v.pipe(
  v.string(({ input }) =>
    input === null ? 'this is empty; give it a value (a lone ~ needs quotes)' : 'expected text here',
  ),
  v.check((value) => value.trim() !== '', 'this is empty; give it a value'),
);

export const lowerCaseText: Schema<string> = v.pipe(
  text,
  v.transform((value) => value.trim().toLowerCase()),
  v.string(),
);

export function oneOf<const Option extends string>(what: string, options: readonly Option[]): Schema<Option> {
  const message = ({ input }: v.BaseIssue<unknown>): string =>
    `unknown ${what} "${clip(String(input), 40)}"; ${suggest(clip(String(input), 40), options)}`;
  return v.pipe(lowerCaseText, v.picklist(options, message));
}

export const flag: Schema<boolean> = v.pipe(
  lowerCaseText,
  v.transform((value) => BOOLEANS[value]),
  v.boolean('expected true or false'),
);

/** Text that `parse` accepts, replaced by its result. What it throws becomes the message. */
export function parsed(parse: (source: string) => string): Schema<string> {
  return v.pipe(
    text,
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return parse(dataset.value);
      } catch (error) {
        addIssue({ message: `"${clip(dataset.value, 60)}": ${messageOf(error)}` });
        return NEVER;
      }
    }),
    v.string(),
  );
}

/** A list, or one value for a list of one. Empty entries are dropped. */
export function listOf<Item>(item: Schema<Item>): Schema<Item[]> {
  return v.pipe(
    v.unknown(),
    v.transform((value): unknown[] =>
      (Array.isArray(value) ? value : [value]).map((each) => (each === '' ? null : each)),
    ),
    v.array(v.nullable(item)),
    v.transform((items) => items.filter((each) => each !== null)),
  );
}

export function nonEmptyListOf<Item>(item: Schema<Item>): Schema<Item[]> {
  const message = 'this is empty; give it a value (a lone ~ needs quotes), or remove the key';
  return v.pipe(listOf(item), v.minLength(1, message));
}

/** One word or a mapping. A union's errors would not say what is wrong, so only the JSON Schema sees one. */
export function shortOrLong<Output>(short: Schema<Output>, long: Schema<Output>): Schema<Output> {
  return v.lazy((input) => (input === undefined ? v.union([short, long]) : typeof input === 'string' ? short : long));
}

/** With nothing under it, it is empty. */
export const mapping = v.pipe(
  v.unknown(),
  v.transform((value) => value ?? {}),
  v.custom<Record<string, unknown>>(isRecord, 'expected "key: value" lines here'),
);

/** A mapping whose keys may be in any letter case. */
const anyCaseMapping = v.pipe(
  mapping,
  v.rawTransform(({ dataset, addIssue }) => {
    const lowered = new Map<string, unknown>();
    for (const [key, value] of Object.entries(dataset.value)) {
      const name = key.toLowerCase();
      if (lowered.has(name)) addIssue({ message: `"${name}" is given twice, in different letter case; keep one` });
      if (RESERVED_KEYS.includes(name)) addIssue({ message: `unknown key "${key}"` });
      lowered.set(name, value);
    }
    return Object.fromEntries(lowered);
  }),
);

/** A mapping with just these keys: a typo must never switch anything off. */
export function section<const Entries extends v.ObjectEntries>(
  entries: Entries,
): Schema<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const rest = v.never(`${UNKNOWN_KEY}${Object.keys(entries).join(' ')}`);
  return v.pipe(anyCaseMapping, v.objectWithRest(entries, rest, MISSING_KEY));
}

export function mappingOf<Value>(key: v.GenericSchema<string>, value: Schema<Value>): Schema<Record<string, Value>> {
  return v.pipe(anyCaseMapping, v.record(key, value));
}

/** valibot attaches the key to an issue only after its message is made, so those messages are finished here. */
export function describeIssue(issue: v.BaseIssue<unknown>): { message: string; isAboutKey: boolean } {
  const last = issue.path?.at(-1);
  const key = clip(String(last?.key), 40);
  if (issue.message === MISSING_KEY) return { message: `"${key}" is missing; add it`, isAboutKey: false };
  if (!issue.message.startsWith(UNKNOWN_KEY)) return { message: issue.message, isAboutKey: last?.origin === 'key' };
  const known = issue.message.slice(UNKNOWN_KEY.length).split(' ');
  const fix = /:\S/.test(key) ? 'put a space after the colon' : suggest(key, known);
  return { message: `unknown key "${key}"; ${fix}`, isAboutKey: true };
}

export const formatVersion = v.optional(
  v.pipe(text, v.picklist(['1', '1.0'], 'this Guard reads only "version: 1"; correct it, or update Guard')),
);
