// What the policy has to say about one connection: which requests go on, and what the client sees of the answers.
import { ErrorCode, type JSONRPCMessage, type JSONRPCResponse } from '@modelcontextprotocol/sdk/types.js';
import type { Call, Caller } from '../../../core/call.ts';
import { noteResult } from '../../../gate/checks/notes.ts';
import type { Gate } from '../../../gate/gate.ts';
import { ANSWER_TIMEOUT_MS, askThroughElicitation } from '../shared/elicitation.ts';
import { toolUseOf } from './calls.ts';
import { stopFor } from './confirm.ts';
import type { Folders } from './folders.ts';
import { errorFor } from './messages.ts';
import type { OpenRequest } from './open-requests.ts';
import type { OwnRequests } from './own-requests.ts';
import { screenPayload } from './screen.ts';

export interface Connection {
  readonly gate: Gate;
  readonly caller: Caller;
  /** The server's name in the policy: its tools are `mcp__NAME__TOOL`. */
  readonly name: string;
  readonly folders: Folders;
}

/** JSON-RPC leaves this range to implementations, and MCP has no code of its own for a refusal. */
const STOPPED = -32003;
const FOLDERS_TIMEOUT_MS = 5000;

export class Checkpoint {
  readonly #connection: Connection;
  readonly #client: OwnRequests;
  readonly #server: OwnRequests;
  #capabilities: unknown;

  constructor(connection: Connection, client: OwnRequests, server: OwnRequests) {
    this.#connection = connection;
    this.#client = client;
    this.#server = server;
  }

  /** Learns from a message of the client's what it can do, and which folders it offers. */
  note(message: JSONRPCMessage): void {
    if ('result' in message) this.#connection.folders.noteRoots(message.result);
    else if ('method' in message && message.method === 'initialize') this.#capabilities = message.params?.capabilities;
  }

  /** The answer to a request that must not reach the server. Undefined if it may. */
  async refusalOf(open: OpenRequest): Promise<JSONRPCResponse | undefined> {
    const { gate, caller, name, folders } = this.#connection;
    const { request, cancellation } = open;
    const { signal } = cancellation;
    const use = toolUseOf(request, name);
    if (typeof use === 'string') return errorFor(request.id, ErrorCode.InvalidParams, `Hermes Guard: ${use}`);
    await folders.refresh((tool) =>
      this.#server.ask('tools/call', { name: tool, arguments: {} }, FOLDERS_TIMEOUT_MS, signal),
    );
    if (signal.aborted) return errorFor(request.id, STOPPED, 'It was cancelled.');

    open.call = { ...caller, ...folders.place, ...use };
    const elicit = (params: object): Promise<unknown> =>
      this.#client.ask('elicitation/create', params, ANSWER_TIMEOUT_MS, signal);
    const text = await stopFor(gate, open.call, (question) =>
      askThroughElicitation(this.#capabilities, elicit, question),
    );
    return text === undefined ? undefined : stopResponse(open, text);
  }

  /** Throws if the message must be withheld. */
  screened<Message extends JSONRPCMessage>(message: Message, open?: OpenRequest): Message {
    const { gate, caller, name, folders } = this.#connection;
    const method = 'method' in message ? message.method : open?.request.method;
    if (method === 'initialize' && 'result' in message) folders.noteGreeting(message.result);
    const call: Call = open?.call ?? { ...caller, ...folders.place, tool: `mcp__${name}__${method}`, args: {} };
    if (open?.call) noteResult(gate, call, { failed: !('result' in message) || message.result.isError === true });
    if ('result' in message) return { ...message, result: screenPayload(gate, call, message.result) };
    if ('error' in message) return { ...message, error: screenPayload(gate, call, message.error) };
    return 'params' in message && message.params
      ? { ...message, params: screenPayload(gate, call, message.params) }
      : message;
  }
}

/** A model is shown a tool's failure, but often not an error of the protocol. */
export function stopResponse({ request: { id, method, params } }: OpenRequest, text: string): JSONRPCResponse {
  if (method !== 'tools/call' || params?.task) return errorFor(id, STOPPED, text);
  return { jsonrpc: '2.0', id, result: { content: [{ type: 'text', text }], isError: true } };
}
