import type { Tool as Listing, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { parseInput } from '../../../machine/index.ts';
import type { Visit } from './visit.ts';

export type Tier = 'observe' | 'execute' | 'control';

export interface Tool {
  readonly tier: Tier;
  readonly listing: Listing;
  /** Checks the arguments. What the work resolves to has not been screened yet. */
  readonly prepare: (args: unknown) => (visit: Visit) => Promise<object>;
}

interface Definition<Entries extends v.ObjectEntries> {
  readonly name: string;
  readonly description: string;
  readonly input: Entries;
  readonly run: (args: v.InferOutput<v.StrictObjectSchema<Entries, undefined>>, visit: Visit) => Promise<object>;
}

const ANNOTATIONS: Readonly<Record<Tier, ToolAnnotations>> = {
  observe: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  execute: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
  control: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
};

export function defineTool<Entries extends v.ObjectEntries>(tier: Tier, definition: Definition<Entries>): Tool {
  const { name, description, input, run } = definition;
  const schema = v.strictObject(input);
  // The converter's type allows `true` as a property's schema, which it never writes for these.
  const inputSchema = toJsonSchema(schema) as Listing['inputSchema'];
  return {
    tier,
    listing: { name, description, inputSchema, annotations: ANNOTATIONS[tier] },
    prepare: (given) => {
      const args = parseInput(schema, given);
      return (visit) => run(args, visit);
    },
  };
}
