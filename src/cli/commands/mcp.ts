import type { Command } from 'commander';
import { withExamples } from '../options.ts';
import { registerProxy } from './mcp-proxy.ts';
import { registerServe } from './mcp-serve.ts';

export function registerMcp(program: Command): void {
  const mcp = program.command('mcp').description("guard an MCP server, or serve Guard's own tools");
  registerProxy(mcp);
  registerServe(mcp);
  withExamples(
    mcp,
    'guard mcp proxy --name files -- mcp-server-filesystem ~/code/shop',
    'guard mcp serve --channel cli',
  );
}
