// One client's connection to the three tiers.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { nanoid } from 'nanoid';
import manifest from '../../../../package.json' with { type: 'json' };
import { messageOf } from '../../../core/errors.ts';
import { clip, printable } from '../../../core/text.ts';
import type { Gate } from '../../../gate/gate.ts';
import { ANSWER_TIMEOUT_MS, askThroughElicitation } from '../shared/elicitation.ts';
import { CONTROL, PREVIEW_ACTION } from './control.ts';
import { RUN_TRIAL } from './execute.ts';
import { OBSERVE } from './observe.ts';
import { admit } from './rights.ts';
import { screenedJson, screenTexts } from './screen.ts';
import type { Tool } from './tool.ts';
import { Stop, type Visit } from './visit.ts';

export interface Settings {
  readonly gate: Gate;
  readonly channel: string;
  /** Absolute paths that hold Guard's code. */
  readonly protect: readonly string[];
  /** Whether the client's answer to a question counts as a person's. */
  readonly elicits: boolean;
}

const TOOLS: readonly Tool[] = [...OBSERVE, PREVIEW_ACTION, RUN_TRIAL, ...CONTROL];

export function createServer({ gate, channel, protect, elicits }: Settings): Server {
  const server = new Server({ name: 'hermes-guard', version: manifest.version }, { capabilities: { tools: {} } });
  // A client starts the server anew for each of its sessions, so a grant for this one would be of little use.
  const caller = { channel, sessionId: `serve-${nanoid(10)}`, oneShot: true };

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(({ listing }) => listing) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, requestId }) => {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `there is no tool ${printable(clip(params.name, 80))}`);
    // Some models send null for an argument that they leave out.
    const args = Object.fromEntries(Object.entries(params.arguments ?? {}).filter(([, value]) => value !== null));
    const call = { ...caller, tool: `mcp__guard__${params.name}`, args, cwd: process.cwd() };
    const ask: Visit['ask'] = (question) =>
      askThroughElicitation(
        elicits ? server.getClientCapabilities() : undefined,
        (form) => server.elicitInput(form, { timeout: ANSWER_TIMEOUT_MS, signal, relatedRequestId: requestId }),
        question,
      );
    return answer(tool, { gate, locations: gate.locations, protect, caller, call, folders: new Set(), ask, signal });
  });
  return server;
}

async function answer(tool: Tool, visit: Visit): Promise<CallToolResult> {
  try {
    const work = tool.prepare(visit.call.args);
    await admit(tool.tier, visit);
    return { content: [{ type: 'text', text: screenedJson(visit, await work(visit)) }] };
  } catch (error) {
    return { content: [{ type: 'text', text: explain(error, visit) }], isError: true };
  }
}

function explain(error: unknown, visit: Visit): string {
  if (error instanceof Stop) return error.message;
  try {
    return `Hermes Guard: ${screenTexts(visit, [messageOf(error)]).join('')}`;
  } catch {
    return 'Hermes Guard withheld the answer, which it could not screen. The user can run "guard doctor".';
  }
}
