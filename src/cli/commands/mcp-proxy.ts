import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ProxySettings } from '../../adapter/mcp/proxy/run.ts';
import { GuardError } from '../../core/errors.ts';
import { expandHome, type LocationOptions, locate } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import { collect, withExamples, withLocations } from '../options.ts';
import { warn } from '../output.ts';

interface ProxyOptions extends LocationOptions {
  readonly name: string;
  readonly channel: string;
  readonly base?: readonly string[];
  readonly url?: string;
  readonly bearerEnv?: string;
  readonly headerEnv?: readonly string[];
}

export function registerProxy(mcp: Command): void {
  const command = mcp
    .command('proxy')
    .summary('stand in front of an MCP server')
    .description('Stand in front of an MCP server: judge what the client asks of it, and screen what it sends.')
    .usage('[options] (-- server-command... | --url <url>)')
    .argument('[server-command...]', 'the program that serves on stdio, and its arguments')
    .option('--name <name>', 'its name in the policy: its tools are mcp__NAME__TOOL', 'server')
    .option('--channel <name>', 'the channel of its calls', 'mcp')
    .option('--base <dir>', 'the folder that it starts relative paths from (may be repeated)', collect)
    .option('--url <url>', 'reach the server over Streamable HTTP instead')
    .option('--bearer-env <variable>', 'with --url: send the bearer token that this variable holds')
    .option('--header-env <name=variable>', 'with --url: send a header from a variable (may be repeated)', collect)
    .action(proxy);
  withExamples(
    withLocations(command),
    'guard mcp proxy --name files -- mcp-server-filesystem ~/code/shop',
    'guard mcp proxy --name tickets --url https://tickets.example/mcp --bearer-env TICKETS_TOKEN',
  );
}

async function proxy(command: string[], options: ProxyOptions): Promise<void> {
  const [name, channel] = [options.name.trim(), options.channel.trim().toLowerCase()];
  if (!/^[a-z\d]+(?:[_.-][a-z\d]+)*$/i.test(name))
    throw new GuardError('--name takes letters and digits, with single "_", "-" or "." between them');
  if (!/^[\w.-]+$/.test(channel)) throw new GuardError('--channel takes the name of one channel');
  const locations = locate(options);
  const bases = (options.base ?? []).map((folder) => resolve(expandHome(folder, locations.userHome)));
  const server = serverOf(command, options);
  const { runProxy } = await import('../mcp-bundle.ts');
  process.exitCode = await runProxy({ server, name, channel, bases, locations, warn });
}

function serverOf(command: string[], { url, bearerEnv, headerEnv = [] }: ProxyOptions): ProxySettings['server'] {
  if (url === undefined) {
    if (!command[0]) throw new GuardError('give the server\'s command after "--", or its --url');
    if (bearerEnv !== undefined || headerEnv.length > 0) throw new GuardError('headers need a --url');
    return { command };
  }
  if (command.length > 0) throw new GuardError("give the server's command or its --url, not both");
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) throw new GuardError('--url must start with https:// or http://');
  if (parsed.username || parsed.password)
    throw new GuardError('other users can see a command line; move the credentials from --url to --header-env');
  const headers = Object.fromEntries(headerEnv.map(headerOf));
  if (bearerEnv !== undefined) headers.authorization = `Bearer ${secretIn(bearerEnv, '--bearer-env')}`;
  return { url: parsed, headers };
}

function headerOf(pair: string): [string, string] {
  const [, name, variable] = /^\s*([\w-]+)\s*=\s*(\w+)\s*$/.exec(pair) ?? [];
  if (!name || !variable) throw new GuardError('--header-env takes NAME=VARIABLE, as in X-Api-Key=TICKETS_KEY');
  return [name.toLowerCase(), secretIn(variable, `--header-env ${printable(name)}`)];
}

/** The variable's name is not repeated: a token may have been given in its place. */
function secretIn(variable: string, flag: string): string {
  const value = process.env[variable]?.trim();
  if (!value) throw new GuardError(`the environment variable that ${flag} names is empty or not set`);
  if (/[^ -~]/.test(value)) throw new GuardError(`the variable that ${flag} names must hold one line of ASCII`);
  return value;
}
