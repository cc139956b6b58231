import type { Command } from 'commander';
import { withExamples } from '../options.ts';

export function registerMcp(program: Command): void {
  const mcp = program.command('mcp').description("guard an MCP server, or serve Guard's own tools");
  withExamples(mcp, 'guard mcp proxy --name files -- mcp-server-filesystem ~/code/shop');
}
