// What a host's adapter is given, and what it gives back.
import * as v from 'valibot';
import { GuardError } from '../../core/errors.ts';
import { isRecord } from '../../core/text.ts';
import type { Gate } from '../../gate/gate.ts';
import type { HookHost } from './events.ts';

export type Payload = Readonly<Record<string, unknown>>;

export interface Hook {
  /** The host that the command names. */
  readonly registeredAs: HookHost;
  readonly gate: Gate;
  readonly payload: Payload;
  /** From `--channel`. */
  readonly channel: string | undefined;
  readonly env: NodeJS.ProcessEnv;
}

/** Undefined prints nothing. */
export type Reply = object | undefined;
export type Handler = (hook: Hook) => Reply | Promise<Reply>;

export interface HookAdapter {
  /** The events that come before a call, so that a failure must block. The first is meant where none is named. */
  readonly beforeCall: Readonly<Record<string, Handler>>;
  readonly otherEvents: Readonly<Record<string, Handler>>;
  readonly block: (message: string) => object;
}

/** Hosts spell a missing value as null, or as an empty text. */
export const OptionalText = v.optional(
  v.pipe(
    v.nullable(v.string()),
    v.transform((text) => text || undefined),
  ),
);

export const Arguments = v.custom<Payload>(isRecord, 'must be an object');

export const ToolUse = v.object({ tool_name: v.string(), tool_input: Arguments });

/** The payload's fields that the schema names. The message of a failure never quotes a value. */
export function fieldsOf<Fields>(schema: v.GenericSchema<unknown, Fields>, payload: unknown): Fields {
  const parsed = v.safeParse(schema, payload);
  if (parsed.success) return parsed.output;
  throw new GuardError(`"${v.getDotPath(parsed.issues[0])}" is missing or of the wrong type`);
}
