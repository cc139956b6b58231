import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { mayBeStartedByScript, refuseInsideAgent } from '../../../core/agent.ts';
import type { Locations } from '../../../core/locations.ts';
import { Gate } from '../../../gate/gate.ts';
import { listen } from './http.ts';
import { createServer, type Settings } from './server.ts';
import { TokenFile } from './token.ts';

export interface ServeOptions extends Omit<Settings, 'gate'> {
  readonly locations: Locations;
}

export interface Address {
  readonly url: string;
  /** Only when it is new: it cannot be learnt again. */
  readonly token: string | undefined;
}

/** How long the calls under way may still take once the input has ended. */
const LAST_ANSWERS_MS = 5000;

export async function serveStdio(options: ServeOptions): Promise<void> {
  // The agent's own script would answer for itself.
  const server = createServer(settingsOf({ ...options, elicits: options.elicits && !mayBeStartedByScript() }));
  await server.connect(new StdioServerTransport());
  const close = (): Promise<void> => server.close().then(() => void process.stdin.destroy());
  process.stdin.once('end', () => setTimeout(close, LAST_ANSWERS_MS).unref());
  process.stdout.on('error', close);
  onSignal(close);
}

export async function serveHttp(port: number, renewsToken: boolean, options: ServeOptions): Promise<Address> {
  refuseInsideAgent('guard mcp serve --http');
  const tokens = new TokenFile(options.locations);
  const { url, close } = await listen(port, tokens, settingsOf(options));
  onSignal(close);
  try {
    return { url, token: renewsToken || !tokens.exists ? tokens.renew() : undefined };
  } catch (error) {
    await close();
    throw error;
  }
}

function settingsOf({ locations, ...settings }: ServeOptions): Settings {
  return { ...settings, gate: new Gate(locations, { protect: settings.protect }) };
}

/** Closing cancels the calls under way. The process ends once their trials have cleaned up. */
function onSignal(close: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, close);
}
