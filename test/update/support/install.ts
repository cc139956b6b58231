import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { locate } from '../../../src/core/locations.ts';
import { GUARD } from '../../support/home.ts';
import { type Files, runner, temporaryFolder, writeFiles } from './files.ts';
import type { Upstream } from './upstream.ts';
import { pythonBinary, uvBinary } from './uv.ts';

export interface InstallOptions {
  /** The release that `main` was at when it was cloned. Default: the first. */
  at?: string;
  /** Default: depth 1 and no tags, as the installer clones. A partial clone has every commit and few files. */
  clone?: 'shallow' | 'full' | 'partial';
  /** The environment's folder in the repository, or false for none. */
  venv?: 'venv' | '.venv' | false;
  /** The folder to make the HOME in. */
  parent?: string;
}

const CLONE_FLAGS = { shallow: ['--depth=1', '--no-tags'], full: [], partial: ['--filter=blob:none', '--no-tags'] };

export type Installed = ReturnType<typeof installHermes>;

/** A throwaway HOME with the upstream installed as Hermes's installer does it. Call `remove` when done. */
export function installHermes(upstream: Upstream, options: InstallOptions = {}) {
  const { at = upstream.releases[0].tag, clone = 'shallow', venv = 'venv' } = options;
  const home = temporaryFolder(options.parent);
  const hermesHome = join(home, '.hermes');
  const repo = join(hermesHome, 'hermes-agent');
  const launcher = join(home, '.local/bin/hermes');
  const environment = join(repo, venv || 'venv');
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: home, HERMES_HOME: hermesHome, ...upstream.index };
  const { run, git } = runner(repo, env);

  mkdirSync(repo, { recursive: true });
  const newest = upstream.git('rev-parse', 'main');
  upstream.git('update-ref', 'refs/heads/main', `refs/tags/${at}^{commit}`);
  git('clone', '-q', '--branch=main', ...CLONE_FLAGS[clone], upstream.url, '.');
  upstream.git('update-ref', 'refs/heads/main', newest);
  writeFiles(repo, { '.install_method': 'git\n' });

  if (venv) {
    mkdirSync(join(hermesHome, 'bin'));
    symlinkSync(uvBinary(), join(hermesHome, 'bin/uv'));
    run(uvBinary(), 'venv', venv, '--python', pythonBinary());
    runner(repo, { ...env, UV_PROJECT_ENVIRONMENT: environment }).run(uvBinary(), 'sync', '--extra', 'all', '--locked');
    const script = `#!/usr/bin/env bash\nunset PYTHONPATH\nunset PYTHONHOME\nexec "${environment}/bin/hermes" "$@"\n`;
    writeFiles(home, { [launcher]: script });
  }

  return {
    ...{ home, hermesHome, repo, launcher, env, locations: locate({}, env), venv: environment, run, git },
    /** Names are relative to the repository, so `../config.yaml` is in Hermes's home. */
    write: (files: Files) => writeFiles(repo, files),
    /** Null for a file that is not there. */
    read: (name: string) => (existsSync(resolve(repo, name)) ? readFileSync(resolve(repo, name), 'utf8') : null),
    head: () => git('rev-parse', 'HEAD'),
    uv: (...args: string[]) => run(uvBinary(), ...args),
    python: (code: string) => run(join(environment, 'bin/python'), '-c', code),
    /** Runs the launcher. The stand-in prints its version. */
    hermes: (...args: string[]) => run(launcher, ...args),
    /** Runs the built command: `status`, `stdout` and `stderr`. */
    guard: (...args: string[]) => spawnSync(process.execPath, [GUARD, ...args], { cwd: home, env, encoding: 'utf8' }),
    goOffline: () => git('remote', 'set-url', 'origin', `file://${home}/unreachable`),
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}
