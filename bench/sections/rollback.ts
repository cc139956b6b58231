import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median, milliseconds, ratio, type Section, timed } from '../figure.ts';
import { hermesReleases } from '../peers.ts';
import { GUARD } from '../place.ts';

const ROUNDS = 3;
const [OLD, NEW] = ['0.18.2', '0.19.0'];

/** Two installs of real Hermes go to the newer release and back: one with Guard, one with git and uv alone. */
export const rollback: Section = async ({ home, hermesHome, env, run }) => {
  const { upstream, uv, python } = hermesReleases([OLD, NEW]);
  Object.assign(env, { UV_OFFLINE: '1', UV_CACHE_DIR: join(upstream, '.git/uv-cache') });
  const [guarded, plain] = [join(hermesHome, 'hermes-agent'), join(home, 'by-hand')];
  const guard = (...args: string[]): string => run(process.execPath, [GUARD, ...args]);
  const reinstall = (repo: string, release: string): { checkout: number; theirs: number } => {
    const checkout = timed(() => run('git', ['-C', repo, 'checkout', '--quiet', release]));
    const sync = [uv, 'sync', '--directory', repo, '--python', python, '--extra', 'all', '--locked'];
    return { checkout, theirs: checkout + timed(() => run('env', ['UV_PROJECT_ENVIRONMENT=venv', ...sync])) };
  };

  mkdirSync(join(hermesHome, 'bin'));
  symlinkSync(uv, join(hermesHome, 'bin/uv'));
  for (const repo of [guarded, plain]) {
    run('git', ['clone', '--quiet', '--branch=main', pathToFileURL(upstream).href, repo]);
    reinstall(repo, 'main');
  }
  run(join(guarded, 'venv/bin/python'), ['-c', 'import hermes_state; hermes_state.SessionDB().close()']);
  guard('install');

  const rounds = Array.from({ length: ROUNDS }, () => {
    const apply = timed(() => guard('update', 'apply', '--tag', `v${NEW}`));
    reinstall(plain, `v${NEW}`);
    return { apply, ours: timed(() => guard('update', 'rollback')), ...reinstall(plain, 'main') };
  });
  const medianOf = (job: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[job]));
  return [
    milliseconds('guard update apply', medianOf('apply')),
    milliseconds('guard update rollback', medianOf('ours')),
    milliseconds('git checkout and uv sync, with a warm cache', medianOf('theirs')),
    milliseconds('of which git checkout', medianOf('checkout')),
    ratio('Rollback against reinstalling', medianOf('ours') / medianOf('theirs'), 1 / 5),
  ];
};
