import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** A throwaway home with a workspace, whose PATH has Node but no Hermes. It goes when the test ends. */
export function machine() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'guard-install-')));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const [workspace, bin] = [join(home, 'work'), join(home, 'bin')];
  for (const folder of [workspace, bin]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, 'node'));
  const guard = (...args: string[]) =>
    spawnSync(join(CHECKOUT, 'dist/guard.js'), args, {
      cwd: workspace,
      env: { HOME: home, PATH: bin },
      encoding: 'utf8',
    });
  return { home, workspace, bin, guard, hermes: (...parts: string[]) => join(home, '.hermes', ...parts) };
}
