import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';

/** The server behind the proxy. */
export interface Upstream {
  /** Passes on all that the server sends. Resolves, when it is gone, to the proxy's exit status. */
  listen(receive: (value: unknown) => void): Promise<number>;
  send(message: JSONRPCMessage): Promise<void>;
  /** Ends it politely, or with the signal that the proxy got. */
  close(signal?: NodeJS.Signals): void;
  /** Where it may start relative paths from, its working folder first. Empty if that cannot be known. */
  folders(): readonly string[];
}

/** How long each step of shutting down may take. */
export const GRACE_MS = 1500;
