// Real Claude Code and real Codex from npm. The first use installs each under `.cache/`.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { lock } from 'proper-lockfile';

const PACKAGES = {
  claude: {
    name: '@anthropic-ai/claude-code',
    version: '2.1.358',
    // Its own `bin` is filled in by an install script, and none is run.
    program: `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  },
  codex: { name: '@openai/codex', version: '0.177.3', program: '.bin/codex' },
};

export type HostName = keyof typeof PACKAGES;

export async function hostProgram(host: HostName): Promise<string> {
  const { name, version, program } = PACKAGES[host];
  const prefix = fileURLToPath(new URL(`../../.cache/${basename(name)}@${version}`, import.meta.url));
  const ready = join(prefix, '.ready');
  mkdirSync(prefix, { recursive: true });
  const release = await lock(prefix, { retries: { retries: 280, factor: 1 } });
  try {
    if (!existsSync(ready)) {
      const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefix', prefix];
      await promisify(execFile)('npm', ['install', ...flags, `${name}@${version}`]);
      writeFileSync(ready, '');
    }
  } finally {
    await release();
  }
  return join(prefix, 'node_modules', program);
}

/** The Node script of the reference MCP server for files. */
export const FILE_SERVER = fileURLToPath(
  new URL('../../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js', import.meta.url),
);
