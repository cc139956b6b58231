// Writes the JSON Schemas that editors use, from the schemas that validate the files.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { channelFileSchema, policyFileSchema } from '../src/policy/schema.ts';

type Piped = v.GenericSchema & { readonly pipe?: readonly (Piped | v.GenericPipeAction)[] };
type Parts = Partial<Record<'wrapped' | 'item' | 'key' | 'value', Piped>> & {
  readonly entries?: Readonly<Record<string, Piped>>;
  readonly options?: readonly Piped[];
};

/** Each pipe tidies its input before it checks it. The last schema in it describes a tidy file. */
function tidyShape(schema: Piped): Piped {
  if (schema.type === 'lazy') return tidyShape((schema as v.LazySchema<v.GenericSchema>).getter(undefined));
  const last = schema.pipe?.findLast((step): step is Piped => step.kind === 'schema');
  return last ? tidyShape(last) : schema;
}

function convert(schema: Piped): JsonSchema {
  return toJsonSchema(tidied(schema), {
    errorMode: 'ignore',
    overrideSchema: ({ valibotSchema, jsonSchema }) => widen(valibotSchema as Piped, jsonSchema),
  });
}

/** A copy in which every part is its tidy shape, without its checks. */
function tidied(schema: Piped): Piped {
  const shape = tidyShape(schema) as Piped & Parts;
  const { entries, options, wrapped, item, key, value } = shape;
  return {
    ...shape,
    ...(entries && {
      entries: Object.fromEntries(Object.entries(entries).map(([name, each]) => [name, tidied(each)])),
    }),
    ...(shape.type === 'union' && { options: options?.map(tidied) }),
    ...(wrapped && { wrapped: tidied(wrapped) }),
    ...(item && { item: tidied(item) }),
    ...(key && value && { key: tidied(key), value: tidied(value) }),
  };
}

/** Adds the other forms that Guard reads the same way. */
function widen(schema: Piped, json: JsonSchema): JsonSchema {
  if (schema.type === 'string') return { type: ['string', 'number'] };
  if (json.enum?.includes('1')) return { enum: [1, '1'] };
  if (json.enum?.includes('mark')) return { enum: [...new Set([...json.enum, true, false])] };
  if (schema.type === 'record') return { ...json, type: ['object', 'null'], propertyNames: undefined };
  if (schema.type === 'never') return { not: {} };
  if (schema.type === 'object_with_rest') return { ...json, type: ['object', 'null'], additionalProperties: false };
  if (schema.type !== 'array' || typeof json.items !== 'object' || Array.isArray(json.items)) return json;
  const [item = {}] = json.items.anyOf ?? [];
  const isMapping = typeof item === 'object' && item.properties !== undefined;
  const mayBeMapping =
    typeof item === 'object' && item.anyOf?.some((form) => typeof form === 'object' && form.properties);
  return isMapping || mayBeMapping
    ? { type: ['array', 'null'], items: item }
    : { anyOf: [item, { type: 'array', items: item, minItems: 1 }] };
}

const files = { 'guard-policy': policyFileSchema, 'guard-channel': channelFileSchema };
for (const [name, schema] of Object.entries(files)) {
  const json = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `Hermes Guard: ${name}`,
    ...convert(schema),
  };
  writeFileSync(join(process.argv[2] ?? '.', `${name}.schema.json`), `${JSON.stringify(json, null, 2)}\n`);
}
