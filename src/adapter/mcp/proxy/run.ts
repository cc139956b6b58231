// `guard mcp proxy`: one connection, from the start of the server to its end.
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../../core/errors.ts';
import type { Locations } from '../../../core/locations.ts';
import { Gate } from '../../../gate/gate.ts';
import { startServer } from './child-server.ts';
import { Folders } from './folders.ts';
import { reachServer } from './http-server.ts';
import { jsonLines } from './json-lines.ts';
import { Relay } from './relay.ts';

export interface ProxySettings {
  readonly server:
    | { readonly command: readonly string[] }
    | { readonly url: URL; readonly headers: Readonly<Record<string, string>> };
  readonly name: string;
  readonly channel: string;
  /** Where the server starts relative paths from, if the user says. */
  readonly bases: readonly string[];
  readonly locations: Locations;
  readonly warn: (message: string) => void;
}

/** How long answers are waited for once the client has closed its end. */
const LAST_ANSWERS_MS = 10_000;

/** Resolves to the server's exit status. */
export async function runProxy({ server, name, channel, bases, locations, warn }: ProxySettings): Promise<number> {
  const gate = new Gate(locations, { protect: [__dirname] });
  for (const fault of gate.faults()) warn(fault);
  const upstream =
    'url' in server
      ? await reachServer(server.url, server.headers)
      : await startServer(server.command, locations.userHome);
  const caller = { channel, sessionId: `mcp-${randomUUID()}` };
  const relay = new Relay(
    { gate, caller, name, folders: new Folders(bases, upstream.folders) },
    { toClient: (value) => process.stdout.write(`${JSON.stringify(value)}\n`), toServer: upstream.send, warn },
  );

  let isOver = false;
  const serveClient = async (): Promise<void> => {
    try {
      for await (const line of jsonLines(process.stdin)) relay.fromClient(line);
    } catch (error) {
      if (!isOver) warn(`stopped reading from the client: ${messageOf(error)}`);
    }
    await Promise.race([relay.clientEnded(), delay(LAST_ANSWERS_MS, undefined, { ref: false })]);
    upstream.close();
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => upstream.close(signal));
  process.stdout.on('error', () => upstream.close());
  try {
    const ended = upstream.listen((line) => relay.fromServer(line));
    void serveClient();
    return await ended;
  } finally {
    isOver = true;
    relay.serverEnded();
    process.stdin.destroy();
    gate.endSession(caller.sessionId);
  }
}
