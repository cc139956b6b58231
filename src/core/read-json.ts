import { readFileSync } from 'node:fs';
import * as v from 'valibot';

/** The file's content, or undefined when it is missing or not of that shape. */
export function readJson<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}
