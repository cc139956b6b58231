// Carries messages between a client and a server, ids and all, by way of the checkpoint.
import {
  ErrorCode,
  type JSONRPCMessage,
  type JSONRPCNotification,
  type JSONRPCRequest,
  type JSONRPCResponse,
} from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../../core/errors.ts';
import { clip, isRecord, printable } from '../../../core/text.ts';
import { isJudged } from './calls.ts';
import { Checkpoint, type Connection, stopResponse } from './checkpoint.ts';
import { asId, errorFor, idOf, isMessage } from './messages.ts';
import { type OpenRequest, OpenRequests, Replies } from './open-requests.ts';
import { OwnRequests } from './own-requests.ts';

export interface Ends {
  readonly toClient: (value: unknown) => void;
  readonly toServer: (message: JSONRPCMessage) => Promise<void>;
  readonly warn: (message: string) => void;
}

const MAX_ERROR_LENGTH = 2000;

export class Relay {
  readonly #ends: Ends;
  readonly #open = new OpenRequests();
  readonly #askedOfClient = new OwnRequests((message) => this.#ends.toClient(message));
  readonly #askedOfServer = new OwnRequests((message) => this.#forward(message));
  readonly #checkpoint: Checkpoint;

  constructor(connection: Connection, ends: Ends) {
    this.#ends = ends;
    this.#checkpoint = new Checkpoint(connection, this.#askedOfClient, this.#askedOfServer);
  }

  /** One line of the client's. The server gets a batch's messages one by one. */
  fromClient(line: unknown): void {
    const isBatch = Array.isArray(line) && line.length > 0;
    const values: unknown[] = isBatch ? line : [line];
    const replies = new Replies(values.length, (responses) => this.#ends.toClient(isBatch ? responses : responses[0]));
    for (const value of values) {
      if (!isMessage(value)) replies.add(this.#malformed(value));
      else if ('method' in value && 'id' in value) void this.#request(value, replies);
      else {
        if ('method' in value) this.#notification(value);
        else if (!this.#askedOfClient.take(value)) this.#forward(value);
        replies.add();
      }
    }
  }

  fromServer(line: unknown): void {
    for (const value of [line].flat()) {
      if (!isMessage(value)) this.#unreadable(value);
      else if ('method' in value) this.#pass(value);
      else if (!this.#askedOfServer.take(value)) this.#response(value);
    }
  }

  /** The client will say no more. Resolves when it has had all its answers. */
  clientEnded(): Promise<void> {
    this.#askedOfClient.close();
    return this.#open.allAnswered();
  }

  serverEnded(): void {
    this.#askedOfServer.close();
    for (const open of this.#open.all) this.#fail(open, 'the server has ended');
  }

  async #request(request: JSONRPCRequest, replies: Replies): Promise<void> {
    if (this.#open.get(request.id)) {
      replies.add(errorFor(request.id, ErrorCode.InvalidRequest, 'Hermes Guard: an open request has this id'));
      return;
    }
    const open = this.#open.add(request, replies);
    try {
      const refusal = isJudged(request.method) ? await this.#checkpoint.refusalOf(open) : undefined;
      if (refusal) this.#open.finish(open, refusal);
      if (open.cancellation.signal.aborted) return;
      open.isSent = true;
      this.#checkpoint.note(request);
      await this.#ends.toServer(request);
    } catch (error) {
      this.#fail(open, `the request did not reach the server: ${messageOf(error)}`);
    }
  }

  #notification(message: JSONRPCNotification): void {
    const { method, params } = message;
    const cancelled = method === 'notifications/cancelled' ? this.#open.get(asId(params?.requestId)) : undefined;
    if (cancelled) this.#open.finish(cancelled);
    // Some servers would carry it out all the same.
    if (isJudged(method)) this.#ends.warn(`dropped a ${method} that has no id`);
    else if (!cancelled || cancelled.isSent) this.#forward(message);
  }

  #malformed(value: unknown): JSONRPCResponse | undefined {
    if (value instanceof SyntaxError) return errorFor(undefined, ErrorCode.ParseError, 'Hermes Guard: this is no JSON');
    const problem = 'Hermes Guard: this is no valid JSON-RPC message';
    if (!isResponse(value)) return errorFor(idOf(value), ErrorCode.InvalidRequest, problem);
    // Whoever asked must not wait for ever.
    const failure = errorFor(idOf(value), ErrorCode.InternalError, problem);
    if (failure.id !== undefined && !this.#askedOfClient.take(failure)) this.#forward(failure);
    return undefined;
  }

  #unreadable(value: unknown): void {
    const open = isResponse(value) ? this.#open.get(idOf(value)) : undefined;
    if (open?.isSent) this.#fail(open, "the server's answer is no valid JSON-RPC message");
    else this.#ends.warn('dropped a line from the server that is no JSON-RPC message');
  }

  #response(response: JSONRPCResponse): void {
    const open = this.#open.get(response.id);
    if (!open?.isSent) return;
    try {
      this.#open.finish(open, this.#checkpoint.screened(response, open));
    } catch (error) {
      this.#open.finish(open, stopResponse(open, withheld(error)));
    }
  }

  #pass(message: JSONRPCRequest | JSONRPCNotification): void {
    try {
      this.#ends.toClient(this.#checkpoint.screened(message));
    } catch (error) {
      if ('id' in message) this.#forward(errorFor(message.id, ErrorCode.InternalError, withheld(error)));
      else this.#ends.warn(withheld(error));
    }
  }

  #forward(message: JSONRPCMessage): void {
    this.#checkpoint.note(message);
    this.#ends
      .toServer(message)
      .catch((error: unknown) => this.#ends.warn(`a message did not reach the server: ${plain(messageOf(error))}`));
  }

  /** The cause may quote the server, so it is screened like an answer. */
  #fail(open: OpenRequest, cause: string): void {
    open.isSent = true;
    if (this.#open.get(open.request.id) === open)
      this.#response(errorFor(open.request.id, ErrorCode.InternalError, `Hermes Guard: ${plain(cause)}`));
  }
}

function isResponse(value: unknown): boolean {
  return isRecord(value) && !('method' in value) && ('result' in value || 'error' in value);
}

function withheld(error: unknown): string {
  return `Hermes Guard withheld what the server sent: ${plain(messageOf(error))}`;
}

function plain(text: string): string {
  return printable(clip(text, MAX_ERROR_LENGTH));
}
