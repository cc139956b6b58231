import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../src/update/store.ts';
import { GUARD, makeHome } from '../support/home.ts';
import { type Installed, type InstallOptions, installHermes } from './support/install.ts';
import { ADD_CHAT, COUNT_CHATS, migration, STATE, STATE_MODULES, sql, writeState } from './support/state.ts';
import { makeUpstream, type Upstream } from './support/upstream.ts';

let upstream: Upstream;

function install(options: InstallOptions = { venv: false }) {
  const hermes = installHermes(upstream, options);
  onTestFinished(hermes.remove);
  return hermes;
}

function update(hermes: Installed, ...args: string[]) {
  const { status, stdout, stderr } = hermes.guard('update', ...args);
  expect(status, stderr).toBe(0);
  return args.includes('--json') ? JSON.parse(stdout) : stdout;
}

function refusal(hermes: Installed, ...args: string[]) {
  const { status, stderr } = hermes.guard('update', ...args);
  expect(status, stderr).toBe(1);
  return stderr;
}

const storeOf = (hermes: Installed) => new Store(join(hermes.hermesHome, 'guard/restore-points'), hermes.repo);
const idsIn = (hermes: Installed, ...flags: string[]) =>
  update(hermes, 'history', '--json', ...flags).restore_points.map(({ id }) => id);

beforeAll(() => {
  const dependencies = ['tiny-core==2.0'];
  const rewrites = (name: string, text: string) => migration(`(home / "${name}").write_text('${text}')`);
  upstream = makeUpstream({
    files: STATE_MODULES,
    wheels: { 'tiny-core==1.0': [], 'tiny-core==2.0': [] },
    releases: [
      { tag: 'v0.1.0', dependencies: ['tiny-core==1.0'] },
      { tag: 'v0.2.0', dependencies, files: rewrites('config.yaml', 'model: {default: small}') },
      { tag: 'v0.3.0', dependencies, files: { 'run_agent.py': 'def broken(:\n' } },
      { tag: 'v0.4.0', dependencies, files: rewrites('cron/jobs.json', '{"jobs": []}') },
    ],
  });
});

afterAll(() => upstream?.remove());

describe('an install with an environment and state', () => {
  let hermes: Installed;
  const chats = (...statements: string[]) => sql(join(hermes.hermesHome, 'state.db'), ...statements, COUNT_CHATS);
  const versions = () => [hermes.hermes(), hermes.python('import tiny_core; print(tiny_core.VERSION)')];

  beforeAll(() => {
    hermes = installHermes(upstream);
    writeState(hermes.hermesHome);
    return hermes.remove;
  });

  test('a dry run shows the plan, commits and dependencies, and changes nothing', () => {
    const output = update(hermes, 'apply', '--tag', 'v0.2.0', '--dry-run');
    expect(output).toMatch(/Steps:.*Release 0\.2\.0.*tiny-core 1\.0 -> 2\.0/s);
    expect(versions()).toEqual(['0.1.0', '1.0']);
    expect(idsIn(hermes)).toEqual([]);
  });

  test.for([
    ['v0.3.0', 'SyntaxError'],
    ['v0.4.0', 'lost the jobs: daily, weekly'],
  ])('%s is undone, with the cause', ([tag, cause]) => {
    expect(refusal(hermes, 'apply', '--tag', tag)).toMatch(new RegExp(`${cause}.*The apply was undone`, 's'));
    expect(versions()).toEqual(['0.1.0', '1.0']);
    expect(hermes.read('../cron/jobs.json')).toBe(STATE['cron/jobs.json']);
    expect(hermes.git('branch', '--show-current')).toBe('main');
  });

  test('apply shows progress, and reports the values that a migration changed', () => {
    const { stdout, stderr } = hermes.guard('update', 'apply', '--tag', 'v0.2.0');
    expect(stderr).toMatch(/Fetching.*Saving restore point.*Migrating.*Checking the new Hermes/s);
    expect(stdout).toMatch(/Updated Hermes from .*0\.1\.0.* to v0\.2\.0.*model\.default/s);
    expect(versions()).toEqual(['0.2.0', '2.0']);
    expect(update(hermes, 'status')).toMatch(/Tag: +v0\.2\.0.*detached at the tag, which is normal/s);
    expect(update(hermes, 'list')).toBe('  v0.4.0\n  v0.3.0\n* v0.2.0 (current)\n  v0.1.0\n');
    expect(statSync(storeOf(hermes).folder).mode & 0o777).toBe(0o700);
  });

  test('rollback passes over repeated and mistyped applies, works offline, and keeps chats, tokens and grants', () => {
    expect(update(hermes, 'apply', '--tag', 'v0.2.0')).toContain('already at v0.2.0');
    expect(refusal(hermes, 'apply', '--tag', 'v0.2.O')).toContain('v0.2.O');
    const later = { '../auth.json': '{"refresh_token": "second"}', '../guard-grants.yaml': 'version: 1\ngrants: []\n' };
    hermes.write(later);
    chats(ADD_CHAT);
    hermes.goOffline();

    expect(update(hermes, 'rollback')).toMatch(/on main.*Kept: .*messages \(1\)/s);
    expect(versions()).toEqual(['0.1.0', '1.0']);
    expect(hermes.read('../config.yaml')).toBe(STATE['config.yaml']);
    expect(Object.keys(later).map(hermes.read)).toEqual(Object.values(later));
    expect(chats()).toBe(3);
  });

  test('a rollback can be undone, also one that dropped chats', () => {
    const [beforeRollback, beforeApply] = idsIn(hermes);
    expect(update(hermes, 'rollback', '--json').to).toMatchObject({ id: beforeRollback, tag: 'v0.2.0' });
    expect(versions()).toEqual(['0.2.0', '2.0']);

    const { restore_point } = update(hermes, 'rollback', '--to', beforeApply, '--drop-newer-data', '--json');
    expect(chats()).toBe(2);
    update(hermes, 'rollback', '--to', restore_point, '--drop-newer-data');
    expect([chats(), ...versions()]).toEqual([3, '0.2.0', '2.0']);
  });

  test("a checkpoint records Hermes's version and its environment, and shows a note as text", () => {
    expect(update(hermes, 'checkpoint', '--note', 'one\n\x1b[2Jtwo')).toContain('one\\n\\x1b[2Jtwo');
    expect(update(hermes, 'status', '--json').last_restore_point).toMatchObject({
      version: '0.2.0',
      release_date: '2026.1.1',
      python: join(hermes.venv, 'bin/python'),
      packages: { 'tiny-core': '2.0' },
    });
  });

  test('a snapshot that fails saves no point and prunes none', () => {
    const ids = idsIn(hermes);
    hermes.write({ '../state.db': new Uint8Array(8192) });
    expect(refusal(hermes, 'checkpoint')).toContain('state.db');
    expect(idsIn(hermes)).toEqual(ids);
  });
});

test('with no environment only the code is updated, and status tells of drift and the way back', () => {
  const hermes = install();
  expect(update(hermes, 'apply', '--tag', 'v0.2.0')).toContain('code only');
  hermes.git('checkout', '-q', 'main');
  expect(update(hermes, 'status')).toMatch(/Drift: v0\.2\.0.*guard update apply --tag v0\.2\.0/s);
  update(hermes, 'apply', '--tag', 'v0.2.0');
  expect(update(hermes, 'status', '--json')).toMatchObject({ drifted: false, commit: upstream.commitOf('v0.2.0') });
});

test('edits are refused by name, carried over when allowed, and restored by a rollback', () => {
  const hermes = install();
  hermes.write({ 'README.md': 'First.\n' });
  expect(refusal(hermes, 'apply', '--tag', 'v0.2.0')).toContain('README.md');
  expect(update(hermes, 'apply', '--tag', 'v0.2.0', '--allow-dirty', '--json').local_changes).toEqual(['README.md']);
  hermes.write({ 'README.md': 'Second.\n' });
  update(hermes, 'rollback');
  expect(hermes.read('README.md')).toBe('First.\n');
  update(hermes, 'rollback');
  expect(hermes.read('README.md')).toBe('Second.\n');
});

test('two repositories share a restore folder and keep their own points', () => {
  const [first, second] = [install(), install({ venv: false, at: 'v0.2.0' })];
  const shared = ['--restore-dir', join(first.home, 'points')];
  update(first, 'checkpoint', ...shared);
  expect(refusal(second, 'rollback', ...shared)).toContain('There is no restore point');
  update(second, 'checkpoint', ...shared);
  expect(update(first, 'rollback', '--json', ...shared).to.commit).toBe(upstream.commitOf('v0.1.0'));
});

test('pruning spares the point from before the last update, and a damaged record is named', () => {
  const hermes = install();
  update(hermes, 'apply', '--tag', 'v0.2.0');
  update(hermes, 'checkpoint');
  const store = storeOf(hermes);
  for (let id = 3; id < 12; id++) cpSync(store.point('2'), store.point(String(id)), { recursive: true });
  update(hermes, 'checkpoint');
  expect(idsIn(hermes).join(' ')).toBe('12 11 10 9 8 7 6 5 4 3 1');
  expect(readdirSync(store.points)).toHaveLength(11);

  const record = store.record('12');
  writeFileSync(record, '');
  expect(update(hermes, 'history')).toContain(`${record} is damaged`);
  expect(refusal(hermes, 'rollback')).toMatch(/12\/point\.json is damaged.*--to 11/);
  update(hermes, 'rollback', '--to', '1');
  expect(hermes.head()).toBe(upstream.commitOf('v0.1.0'));
});

test("the Python alpha's points roll back the code of their own repository", () => {
  const hermes = install({ venv: false, clone: 'full', at: 'v0.2.0' });
  const alpha = (created_at: string, repo_path: string, tag: string) => {
    const record = { created_at, repo_path, git_branch: null, git_commit: upstream.commitOf(tag), git_tag: tag };
    return { [`../guard/restore-points/${created_at}.json`]: JSON.stringify({ ...record, dirty: false }) };
  };
  hermes.write(alpha('2026-04-17T21-00-00Z', hermes.repo, 'v0.1.0'));
  hermes.write(alpha('2026-04-18T21-00-00Z', hermes.home, 'v0.2.0'));
  expect(update(hermes, 'rollback')).toMatch(/2026-04-17T21-00-00Z.*code only/s);
  expect(hermes.head()).toBe(upstream.commitOf('v0.1.0'));
});

test("a second update is refused while one runs, whether that is Guard's or Hermes's", async () => {
  const hermes = install();
  const marker = join(hermes.hermesHome, '.hermes-update-in-progress');
  hermes.write({ [marker]: `${process.pid}\n${Math.floor(Date.now() / 1000)}\n` });
  expect(refusal(hermes, 'checkpoint')).toContain(`Another update of Hermes is running (pid ${process.pid})`);
  hermes.write({ [marker]: null });

  const first = spawn(process.execPath, [GUARD, 'update', 'apply', '--tag', 'v0.2.0'], { env: hermes.env });
  onTestFinished(() => void first.kill('SIGKILL'));
  first.stderr.once('data', () => first.kill('SIGSTOP'));
  await vi.waitFor(() => expect(first.killed).toBe(true), { timeout: 20_000 });
  expect(hermes.read(marker)).toMatch(new RegExp(`^${first.pid}\n\\d+\n$`));
  expect(refusal(hermes, 'rollback', '--restore-dir', 'other')).toContain(`(pid ${first.pid})`);
  expect(update(hermes, 'status', '--json').running_update).toBe(first.pid);

  first.kill('SIGCONT');
  expect(await new Promise((resolve) => first.on('exit', resolve))).toBe(0);
  expect(existsSync(marker)).toBe(false);
});

test('refusals are plain, also in JSON, and come before any change', () => {
  const hermes = install();
  hermes.write({ '../other/.git': 'not a repository' });
  const cases = [
    [['status', '--repo-path', join(hermes.hermesHome, 'other')], {}, '.git is damaged'],
    [['checkpoint', '--repo-path', hermes.home], {}, 'no git repository'],
    [['checkpoint', '--restore-dir', join(hermes.repo, 'points')], {}, 'inside the repository'],
    [['rollback', '--to', '../1'], {}, 'no restore point "../1"'],
    [['apply', '--tag', 'v0.2.0'], { _HERMES_GATEWAY: '1' }, "inside Hermes's gateway"],
    [['apply', '--tag', 'v0.2.0'], { HERMES_MANAGED: 'nixos' }, 'Nix'],
  ] as const;
  for (const [args, env, cause] of cases) {
    const options = { env: { ...hermes.env, ...env }, encoding: 'utf8' } as const;
    const { status, stdout } = spawnSync(process.execPath, [GUARD, 'update', ...args, '--json'], options);
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { ok: false, error: expect.stringContaining(cause) }]);
  }
  expect([hermes.git('tag'), existsSync(join(hermes.hermesHome, 'guard'))]).toEqual(['', false]);
});

test('the agent may run no update command, since any of them may recover', () => {
  const home = makeHome({ policy: 'version: 1\ndefaults:\n  global: {execute: allow}\n' });
  onTestFinished(home.remove);
  for (const words of ['status', 'list', 'history', 'checkpoint', 'apply --tag v1 --dry-run', 'rollback']) {
    expect(home.check('terminal', { command: `guard update ${words}` }).rule).toBe('builtin:guard-command');
  }
});
