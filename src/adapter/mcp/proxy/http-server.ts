// A server that the proxy reaches over Streamable HTTP.
import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/sdk/types.js';
import { GuardError, messageOf } from '../../../core/errors.ts';
import { idOf } from './messages.ts';
import { GRACE_MS, type Upstream } from './upstream.ts';

export async function reachServer(url: URL, headers: Readonly<Record<string, string>>): Promise<Upstream> {
  const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers } });
  await transport.start();
  let status = 0;
  let handshakeId: RequestId | undefined;
  /** Later messages need the session id that comes with the answer to `initialize`. */
  let handshake: Promise<unknown> = Promise.resolve();

  const post = async (message: JSONRPCMessage): Promise<void> => {
    try {
      await handshake;
      await transport.send(message);
    } catch (error) {
      throw new GuardError(withoutValues(causeOf(error), headers));
    }
  };
  return {
    folders: () => [],
    send(message) {
      const sent = post(message);
      if ('method' in message && message.method === 'initialize')
        [handshakeId, handshake] = [idOf(message), sent.catch(() => {})];
      return sent;
    },
    listen: (receive) =>
      new Promise((done) => {
        transport.onclose = () => done(status);
        transport.onmessage = (message) => {
          const version = 'result' in message && message.id === handshakeId && message.result.protocolVersion;
          if (typeof version === 'string') transport.setProtocolVersion(version);
          receive(message);
        };
      }),
    close(signal) {
      if (signal) status = 128 + constants.signals[signal];
      const ended = transport.terminateSession().catch(() => {});
      void Promise.race([ended, delay(GRACE_MS, undefined, { ref: false })]).then(() => transport.close());
    },
  };
}

/** `fetch` says only that it failed. */
function causeOf(error: unknown): string {
  const status = error instanceof Error && 'code' in error && Number(error.code) > 0 ? `HTTP ${error.code}: ` : '';
  return status + messageOf(error instanceof Error && error.cause ? error.cause : error);
}

/** An error page may repeat the credentials that it refuses. */
function withoutValues(text: string, headers: Readonly<Record<string, string>>): string {
  return Object.entries(headers).reduce(
    (rest, [name, value]) => rest.replaceAll(value.replace(/^\w+ +/, ''), `[${name}]`),
    text,
  );
}
