import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** A folder for PYTHONPATH with what Hermes's `mcp` extra adds. The environment itself stays as other tests need it. */
export function mcpExtra(venv: string): string {
  const folder = `${venv}-mcp`;
  if (existsSync(folder)) return folder;
  const pip = (...args: string[]) =>
    execFileSync(join(venv, 'bin/python'), ['-m', 'pip', 'install', '--quiet', ...args], { encoding: 'utf8' });
  const { install } = JSON.parse(pip('--dry-run', '--report', '-', 'hermes-agent[mcp]'));
  const missing = install.map(({ metadata }) => `${metadata.name}==${metadata.version}`);
  const draft = mkdtempSync(`${folder}-`);
  try {
    pip('--no-deps', '--no-compile', '--target', draft, ...missing);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
