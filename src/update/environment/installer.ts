import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Environment, pythonOf, settingOf } from './find.ts';
import { run } from './run.ts';
import type { Site } from './site.ts';

/** Fills one new environment: with uv, or with pip where there is none. */
export class Installer {
  readonly venv: string;
  readonly #uv: string | undefined;

  constructor({ hermesRoot, userHome }: Site, venv: string) {
    const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => folder.startsWith('/'));
    const folders = [join(hermesRoot, 'bin'), ...path, join(userHome, '.local/bin'), join(userHome, '.cargo/bin')];
    this.#uv = folders.map((folder) => join(folder, 'uv')).find((file) => existsSync(file));
    this.venv = venv;
  }

  /** On the same Python as the environment that it is to replace. */
  async create(like: Environment, source: string): Promise<void> {
    const isOpen = settingOf(like.path, 'include-system-site-packages') === 'true';
    const args = ['venv', this.venv, '--prompt', 'hermes', ...(isOpen ? ['--system-site-packages'] : [])];
    const step = { purpose: 'create a Python environment', cwd: source };
    await (this.#uv
      ? run(this.#uv, [...args, '--python', like.python], step)
      : run(like.python, ['-I', '-m', ...args], step));
  }

  /** Installs the versions that the release was locked to, checked against its hashes. pip cannot read the lock. */
  async installLocked(source: string, extras: readonly string[]): Promise<void> {
    if (!this.#uv || !existsSync(join(source, 'uv.lock'))) return;
    const args = ['sync', '--frozen', '--no-dev', '--no-install-project', ...extras.map((name) => `--extra=${name}`)];
    await this.#runUv(this.#uv, args, source, "install the release's dependencies");
  }

  async install(args: readonly string[], cwd: string, purpose: string): Promise<void> {
    await (this.#uv
      ? this.#runUv(this.#uv, ['pip', 'install', ...args], cwd, purpose)
      : run(pythonOf(this.venv), ['-I', '-m', 'pip', 'install', '--quiet', ...args], { purpose, cwd }));
  }

  #runUv(uv: string, args: readonly string[], cwd: string, purpose: string): Promise<string> {
    // By default uv links files from its cache, and so would share them with the environment in use.
    const env = { UV_PROJECT_ENVIRONMENT: this.venv, UV_LINK_MODE: 'copy' };
    return run(uv, [...args, '--python', pythonOf(this.venv)], { purpose, cwd, env });
  }
}
