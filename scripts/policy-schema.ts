// Writes the JSON Schemas that editors use, from the schemas that validate the files.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { channelFileSchema, policyFileSchema } from '../src/policy/schema.ts';

type Piped = v.GenericSchema & { readonly pipe?: readonly (Piped | v.GenericPipeAction)[] };

/** Each pipe tidies its input before it checks it. The last schema in it describes a tidy file. */
function tidyShape(schema: Piped): Piped {
  const last = schema.pipe?.findLast((step): step is Piped => step.kind === 'schema');
  return last ? tidyShape(last) : schema;
}

function convert(schema: Piped): JsonSchema {
  const shape = tidyShape(schema);
  return toJsonSchema(shape, {
    errorMode: 'ignore',
    ignoreActions: ['min_length'],
    overrideSchema: ({ valibotSchema, jsonSchema }) => {
      const inner = valibotSchema as Piped;
      if (inner !== shape) return { ...convert(inner), $schema: undefined };
      return widen(inner, jsonSchema);
    },
  });
}

/** Adds the other forms that Guard reads the same way. */
function widen(schema: Piped, json: JsonSchema): JsonSchema {
  if (schema.type === 'string') return { type: ['string', 'number'] };
  if (json.enum?.includes('1')) return { enum: [1, '1'] };
  if (schema.type === 'record') return { ...json, type: ['object', 'null'], propertyNames: undefined };
  if (schema.type === 'never') return { not: {} };
  if (schema.type === 'object_with_rest') return { ...json, type: ['object', 'null'], additionalProperties: false };
  if (schema.type !== 'array' || typeof json.items !== 'object' || Array.isArray(json.items)) return json;
  const [item = {}] = json.items.anyOf ?? [];
  const isMapping = typeof item === 'object' && item.properties !== undefined;
  return isMapping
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
