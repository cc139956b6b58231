import { type Command, InvalidArgumentError } from 'commander';
import { GuardError } from '../../core/errors.ts';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { withExamples, withLocations } from '../options.ts';
import { print } from '../output.ts';

interface Options extends LocationOptions {
  readonly channel: string;
  readonly http?: number;
  readonly newToken?: boolean;
  readonly elicitation: boolean;
}

export function registerServe(mcp: Command): void {
  const command = mcp
    .command('serve')
    .description('give an agent tools to look at this machine, try code, and act with your approval')
    .option('--channel <name>', 'whose policy applies', 'mcp')
    .option('--http <port>', 'listen on this port of 127.0.0.1, not on stdio; 0 picks one', portNumber)
    .option('--new-token', 'with --http: replace the bearer token, and print the new one')
    .option('--no-elicitation', 'never ask through the client, only by "guard approve"')
    .action(serve);
  withExamples(withLocations(command), 'guard mcp serve --channel cli', 'guard mcp serve --http 7341');
}

async function serve(options: Options): Promise<void> {
  const channel = options.channel.trim().toLowerCase();
  if (channel === '') throw new GuardError('--channel is empty');
  if (options.newToken && options.http === undefined) throw new GuardError('--new-token goes with --http');
  const { serveHttp, serveStdio } = await import('../mcp-bundle.ts');
  const settings = { locations: locate(options), channel, protect: [__dirname], elicits: options.elicitation };
  if (options.http === undefined) return serveStdio(settings);
  const { url, token } = await serveHttp(options.http, options.newToken ?? false, settings);
  const tokenLine = token
    ? `Bearer token, shown only now: ${token}`
    : 'The token is as before; --new-token replaces it.';
  print(`Listening on ${url}`, tokenLine);
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Expected a port from 0 to 65535. The address is always 127.0.0.1.');
  return Number(text);
}
