// Requests that the proxy itself makes of one side. Their ids are random, so nobody else can answer or reuse one.
import { randomUUID } from 'node:crypto';
import type { JSONRPCMessage, JSONRPCResponse } from '@modelcontextprotocol/sdk/types.js';

export class OwnRequests {
  readonly #send: (message: JSONRPCMessage) => void;
  readonly #prefix = `guard-${randomUUID()}-`;
  readonly #waiting = new Map<string, (response?: JSONRPCResponse) => void>();
  #count = 0;
  #isClosed = false;

  constructor(send: (message: JSONRPCMessage) => void) {
    this.#send = send;
  }

  /** The result. Undefined after an error, a time-out or the signal. */
  ask(method: string, params: object, timeoutMs: number, signal: AbortSignal): Promise<unknown> {
    if (this.#isClosed || signal.aborted) return Promise.resolve(undefined);
    const id = this.#prefix + this.#count++;
    return new Promise((done) => {
      const withdraw = (): void => {
        this.#send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
        settle();
      };
      const timer = setTimeout(withdraw, timeoutMs);
      const settle = (response?: JSONRPCResponse): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', withdraw);
        this.#waiting.delete(id);
        done(response && 'result' in response ? response.result : undefined);
      };
      signal.addEventListener('abort', withdraw);
      this.#waiting.set(id, settle);
      this.#send({ jsonrpc: '2.0', id, method, params: { ...params } });
    });
  }

  /** Whether the response is to one of these requests, even a withdrawn one. */
  take(response: JSONRPCResponse): boolean {
    const id = String(response.id);
    this.#waiting.get(id)?.(response);
    return id.startsWith(this.#prefix);
  }

  /** That side will say no more. */
  close(): void {
    this.#isClosed = true;
    for (const settle of this.#waiting.values()) settle();
  }
}
