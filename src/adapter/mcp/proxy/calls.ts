// Which requests are judged, and as what.
import type { JSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Call } from '../../../core/call.ts';
import { isRecord } from '../../../core/text.ts';

export type ToolUse = Pick<Call, 'tool' | 'args'>;

type Params = NonNullable<JSONRPCRequest['params']>;

const JUDGED = ['tools/call', 'resources/read', 'resources/subscribe', 'prompts/get'];
const JUDGED_KEYS = ['name', 'arguments', 'uri'];

export function isJudged(method: string): boolean {
  return JUDGED.includes(method);
}

/** The tool and arguments that stand for a judged request, or what is wrong with it. */
export function toolUseOf({ method, params = {} }: JSONRPCRequest, server: string): ToolUse | string {
  const twin = Object.keys(params).find(isMiscased);
  if (twin) return `write "${twin}" in lower case`;
  if (method.startsWith('resources/')) return resourceUse(params, server);
  const args = params.arguments ?? {};
  if (typeof params.name !== 'string' || params.name === '') return '"name" must be text';
  if (!isRecord(args)) return '"arguments" must be an object';
  return method === 'tools/call' ? { tool: `mcp__${server}__${params.name}`, args } : mention(args);
}

/** Needs no allowance, and is denied if a deny rule covers a file that it names. */
export function mention(args: ToolUse['args']): ToolUse {
  return { tool: 'mcp:mention', args };
}

/** Hermes gives a read of a resource this name too. */
function resourceUse({ uri }: Params, server: string): ToolUse | string {
  return typeof uri === 'string' ? { tool: `mcp__${server}__read_resource`, args: { uri } } : '"uri" must be text';
}

/** Servers written in Go read keys in any letter case, and would act on a value that was never judged. */
function isMiscased(key: string): boolean {
  return !JUDGED_KEYS.includes(key) && JUDGED_KEYS.includes(key.toUpperCase().toLowerCase());
}
