import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Guard } from '../src/index.ts';

/** npm starts its scripts in the project's folder. */
export const ROOT = process.cwd();
export const GUARD = join(ROOT, 'dist/guard.js');

/** A throwaway home folder with the starter policy, and an empty repository as its workspace. */
export interface Place {
  readonly home: string;
  readonly hermesHome: string;
  readonly workspace: string;
  readonly env: NodeJS.ProcessEnv;
  /** Runs a program in the workspace and returns what it prints. Throws unless it exits with one of `statuses`. */
  run(program: string, args: readonly string[], options?: { input?: string; statuses?: readonly number[] }): string;
  /** The built library, on this place's policy. */
  guard(): Promise<Guard>;
  remove(): void;
}

export function makePlace(): Place {
  // Outside the temp folder, which the policy treats as scratch space.
  const cache = join(homedir(), '.cache');
  mkdirSync(cache, { recursive: true });
  const home = realpathSync(mkdtempSync(join(cache, 'guard-bench-')));
  const [hermesHome, workspace] = [join(home, '.hermes'), join(home, 'code/shop')];
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: home, HERMES_HOME: hermesHome };
  const realHome = process.env.HOME;

  const run: Place['run'] = (program, args, { input, statuses = [0] } = {}) => {
    const done = spawnSync(program, args, { cwd: workspace, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
    if (!statuses.includes(done.status ?? -1)) throw new Error(`${program} failed: ${done.error ?? done.stderr}`);
    return done.stdout;
  };
  mkdirSync(workspace, { recursive: true });
  run('git', ['init', '--quiet']);
  run(process.execPath, [GUARD, 'init']);

  return {
    ...{ home, hermesHome, workspace, env, run },
    guard: async () => {
      // Libraries in this process, ours and the peer's, look for their files under HOME.
      process.env.HOME = home;
      const library: typeof import('../src/index.ts') = await import(join(ROOT, 'dist/index.mjs'));
      return library.createGuard({ hermesHome });
    },
    remove: () => {
      process.env.HOME = realHome;
      rmSync(home, { recursive: true, force: true });
    },
  };
}
