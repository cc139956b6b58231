// The client's requests that await an answer. Those that came in a batch are answered in one.
import type { JSONRPCRequest, JSONRPCResponse, RequestId } from '@modelcontextprotocol/sdk/types.js';
import type { Call } from '../../../core/call.ts';

export interface OpenRequest {
  readonly request: JSONRPCRequest;
  readonly replies: Replies;
  readonly cancellation: AbortController;
  /** Until then, the server has no say about it. */
  isSent: boolean;
  /** What it was judged as. */
  call?: Call | undefined;
}

/** The answers to one line of the client's. */
export class Replies {
  readonly #write: (responses: readonly JSONRPCResponse[]) => void;
  readonly #responses: JSONRPCResponse[] = [];
  #awaited: number;

  constructor(count: number, write: (responses: readonly JSONRPCResponse[]) => void) {
    this.#awaited = count;
    this.#write = write;
  }

  /** Once for each message of the line. A notification or a cancelled request has no response. */
  add(response?: JSONRPCResponse): void {
    if (response) this.#responses.push(response);
    if (--this.#awaited === 0 && this.#responses.length > 0) this.#write(this.#responses);
  }
}

export class OpenRequests {
  readonly #byId = new Map<RequestId | undefined, OpenRequest>();
  #whenNone = (): void => {};

  get(id: RequestId | undefined): OpenRequest | undefined {
    return this.#byId.get(id);
  }

  get all(): OpenRequest[] {
    return [...this.#byId.values()];
  }

  add(request: JSONRPCRequest, replies: Replies): OpenRequest {
    const open = { request, replies, cancellation: new AbortController(), isSent: false };
    this.#byId.set(request.id, open);
    return open;
  }

  /** Only the first call counts. It also ends whatever is still being asked on the request's behalf. */
  finish(open: OpenRequest, response?: JSONRPCResponse): void {
    if (open.cancellation.signal.aborted) return;
    this.#byId.delete(open.request.id);
    open.cancellation.abort();
    open.replies.add(response);
    if (this.#byId.size === 0) this.#whenNone();
  }

  allAnswered(): Promise<void> {
    return new Promise((done) => {
      this.#whenNone = done;
      if (this.#byId.size === 0) done();
    });
  }
}
