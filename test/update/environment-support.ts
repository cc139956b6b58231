import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import * as environment from '../../src/update/environment/index.ts';
import { type InstallOptions, installHermes } from './support/install.ts';
import type { Upstream } from './support/upstream.ts';

/** An install for one test, and the environment's steps in the order that an update takes them. */
export function installed(upstream: Upstream, options: InstallOptions = {}) {
  const hermes = installHermes(upstream, { clone: 'full', ...options });
  for (const [name, value] of Object.entries(hermes.env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    hermes.remove();
  });
  const shelf = join(hermes.hermesHome, 'guard/restore-points/key/environments');
  const site = { repo: hermes.repo, hermesRoot: hermes.hermesHome, userHome: hermes.home, shelf };

  const checkout = (tag: string) => {
    hermes.git('checkout', '-q', upstream.commitOf(tag));
    hermes.write({ 'hermes_cli/__pycache__': null, 'pm/__pycache__': null });
  };
  const exported = (tag: string) => {
    const folder = mkdtempSync(join(hermes.home, 'source-'));
    upstream.git('archive', '--output', `${folder}.tar`, tag);
    hermes.run('tar', '-xf', `${folder}.tar`, '-C', folder);
    return folder;
  };
  const capture = () => environment.captureEnvironment(site);
  const build = (tag: string) => environment.buildEnvironment(site, exported(tag), () => {});
  const apply = async (tag: string) => {
    const built = await build(tag);
    const before = capture();
    checkout(tag);
    await environment.activateEnvironment(site, built, () => {});
    return { before, changes: built.changes };
  };
  return {
    ...{ ...hermes, site, checkout, exported, capture, build, apply },
    restore: (record) => environment.restoreEnvironment(site, record),
    add: (...args: string[]) => hermes.uv('pip', 'install', '--python', hermes.venv, ...args),
    versionOf: (module: string) => hermes.python(`import ${module}; print(${module}.VERSION)`),
  };
}
