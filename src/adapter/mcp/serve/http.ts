// The server over HTTP, for this machine alone.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { GuardError, messageOf } from '../../../core/errors.ts';
import { createServer, type Settings } from './server.ts';
import type { TokenFile } from './token.ts';

export interface Listener {
  readonly url: string;
  readonly close: () => Promise<void>;
}

type Refusal = readonly [status: number, message: string];

const LOOPBACK = '127.0.0.1';
const PATH = '/mcp';
const MAX_SESSIONS = 32;
const MAX_BODY_BYTES = 2 ** 20;

export async function listen(port: number, token: TokenFile, settings: Settings): Promise<Listener> {
  /** The one that was used longest ago comes first. */
  const sessions = new Map<string, StreamableHTTPServerTransport>();

  async function openSession(): Promise<StreamableHTTPServerTransport> {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: MAX_BODY_BYTES,
      onsessioninitialized: async (id) => {
        sessions.set(id, transport);
        if (sessions.size > MAX_SESSIONS) await sessions.values().next().value?.close();
      },
    });
    transport.onclose = () => sessions.delete(transport.sessionId ?? '');
    // The SDK's own class misses its interface under `exactOptionalPropertyTypes`.
    await createServer(settings).connect(transport as Transport);
    return transport;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refusal = refusalOf(request, token);
    if (refusal) return refuse(response, refusal);
    const id = request.headers['mcp-session-id']?.toString();
    const transport = id === undefined ? await openSession() : sessions.get(id);
    if (!transport) return refuse(response, [404, 'that session is over; start a new one']);
    if (id !== undefined && sessions.delete(id)) sessions.set(id, transport);
    await transport.handleRequest(request, response);
  }

  const http = createHttpServer((request, response) => {
    handle(request, response).catch(() => response.destroy());
  });
  await once(http.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw new GuardError(`cannot listen on port ${port}: ${messageOf(error)}`);
  });
  return {
    url: `http://${LOOPBACK}:${(http.address() as AddressInfo).port}${PATH}`,
    close: async () => {
      await Promise.all([...sessions.values()].map((transport) => transport.close()));
      http.close().closeAllConnections();
    },
  };
}

/** A web page can reach loopback, by its own name too. Its browser then gives it away in `Origin` or `Host`. */
function refusalOf({ headers, socket, url }: IncomingMessage, token: TokenFile): Refusal | undefined {
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host?.toLowerCase() ?? '')) return [403, `the host must be ${hosts.join(' or ')}`];
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`))
    return [403, 'requests from web pages are refused'];
  const [, given = ''] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
  if (!token.accepts(given))
    return [401, 'send the token as "Authorization: Bearer TOKEN"; --new-token makes a new one'];
  return url?.split('?')[0] === PATH ? undefined : [404, `the server is at ${PATH}`];
}

function refuse(response: ServerResponse, [status, message]: Refusal): void {
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  });
  response.end(
    JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message: `Hermes Guard: ${message}` } }),
  );
}
