import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** Contents by name. `null` removes the file, and one that starts with `#!` is executable. */
export type Files = Record<string, string | Uint8Array | null>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(folder, name);
    if (content === null) {
      rmSync(path, { recursive: true, force: true });
      continue;
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function temporaryFolder(parent = tmpdir()): string {
  return realpathSync(mkdtempSync(join(parent, 'guard-update-')));
}

/** Runs a program to its end and gives its output. A failure throws, with what the program said. */
export function runner(cwd: string, env: NodeJS.ProcessEnv) {
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] }).trimEnd();
  const git = (...args: string[]) => run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  return { run, git };
}
