// These tests build in a copy of the checkout, so its own dist/ is left alone. npm installs into a throwaway prefix.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { hermesVenv } from '../support/hermes-venv.ts';
import { LONG } from '../support/long.ts';
import { CHECKOUT, machine } from './machine.ts';

// Each installs the dependencies and builds.
vi.setConfig({ testTimeout: 480_000 });

function freshClone() {
  const { home, workspace } = machine();
  const [clone, prefix] = [join(home, 'clone'), join(home, 'prefix')];
  const files = execFileSync('git', ['ls-files', '-zco', '--exclude-standard'], { cwd: CHECKOUT, encoding: 'utf8' });
  for (const file of files.split('\0').filter((file) => file && existsSync(join(CHECKOUT, file)))) {
    cpSync(join(CHECKOUT, file), join(clone, file));
  }
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|hermes_|git_)/i.test(name)),
    ),
    HOME: home,
    PATH: (process.env.PATH ?? '')
      .split(delimiter)
      .filter((folder) => !existsSync(join(folder, 'hermes')) && !folder.includes('node_modules'))
      .join(delimiter),
    npm_config_prefix: prefix,
    npm_config_userconfig: join(homedir(), '.npmrc'),
    npm_config_cache: join(homedir(), '.npm'),
    npm_config_prefer_offline: 'true',
  };
  const run = (cwd: string, program: string, ...args: string[]) =>
    spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  const expectGuardedWithoutClone = () => {
    rmSync(clone, { recursive: true });
    const doctor = run(workspace, join(prefix, 'bin/guard'), 'doctor', '--python', join(hermesVenv(), 'bin/python'));
    expect(doctor).toMatchObject({ status: 0, stdout: expect.stringContaining('builtin:guard-files') });
  };
  return { home, workspace, clone, prefix, run, expectGuardedWithoutClone };
}

it('npm run setup installs the packed command and shows it deciding', () => {
  const { home, clone, prefix, run, expectGuardedWithoutClone } = freshClone();
  const setup = run(clone, 'npm', 'run', 'setup');
  expect(setup).toMatchObject({ status: 0 });
  expect(setup.stdout).toContain(`for the workspace ${join(home, 'hermes-workspace')}`);
  expect(setup.stdout).toMatch(/\$ guard check.*allow.*confirm.*guard grant .*deny.*no Hermes yet.*export PATH=/is);
  const licences = readFileSync(join(prefix, 'lib/node_modules/hermes-guard/dist/THIRD-PARTY-LICENCES.txt'), 'utf8');
  expect(licences).toMatch(/^yaml \S+ \(ISC\)\n\nCopyright/m);
  expectGuardedWithoutClone();
});

it('installs from a git URL in two steps, and says so when tried in one', { skip: !LONG }, () => {
  const { workspace, clone, prefix, run, expectGuardedWithoutClone } = freshClone();
  run(clone, 'git', 'init');
  run(clone, 'git', 'add', '.');
  run(clone, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Test');
  const oneStep = run(workspace, 'npm', 'install', '--global', `git+file://${clone}`);
  expect(oneStep).toMatchObject({ status: 1, stderr: expect.stringContaining('npm pack --silent git+URL') });
  const tarball = run(workspace, 'npm', 'pack', '--silent', `git+file://${clone}`).stdout.trim();
  expect(run(workspace, 'npm', 'install', '--global', `./${tarball}`)).toMatchObject({ status: 0 });
  expect(run(workspace, join(prefix, 'bin/guard'), 'install')).toMatchObject({ status: 0 });
  expectGuardedWithoutClone();
});
