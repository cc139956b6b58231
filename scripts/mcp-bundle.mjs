// The MCP SDK is large, and only `guard mcp` needs it. It goes in a bundle of its own, which the command loads on use.
import { build } from 'esbuild';

export const separateMcp = {
  name: 'separate-mcp',
  setup(bundler) {
    bundler.onResolve({ filter: /\/mcp-bundle\.ts$/ }, () => ({ path: './mcp.js', external: true }));
  },
};

export async function buildMcp(options) {
  const entry = { entryPoints: ['src/cli/mcp-bundle.ts'], outfile: 'dist/mcp.js' };
  return (await build({ ...options, ...entry, metafile: true, minify: true })).metafile;
}
