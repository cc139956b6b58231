import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { hermesChecks } from '../../src/adapter/hermes/health/checks.ts';
import { newFaults } from '../../src/core/hermes-checks.ts';
import { captureState, compareState, restoreState, sealState } from '../../src/update/state/index.ts';
import { setUpHermes } from '../support/hermes.ts';
import { type Files, temporaryFolder, writeFiles } from './support/files.ts';
import { STAND_IN } from './support/stand-in.ts';
import { COUNT_CHATS, migration, STATE, sql } from './support/state.ts';
import { pythonBinary } from './support/uv.ts';

describe('with a stand-in', () => {
  const top = temporaryFolder();
  afterAll(() => rmSync(top, { recursive: true }));

  function release(files: Files = {}) {
    const folder = temporaryFolder(top);
    const python = join(folder, 'venv/bin/python');
    execFileSync(pythonBinary(), ['-m', 'venv', '--without-pip', join(folder, 'venv')]);
    const site = execFileSync(python, ['-c', 'import site; print(site.getsitepackages()[0])'], { encoding: 'utf8' });
    writeFiles(site.trim(), { ...STAND_IN, 'hermes_cli/__init__.py': '__version__ = "1"', ...files });
    for (const home of ['home', 'home/profiles/work']) writeFiles(join(folder, home), STATE);
    return { python, hermesRoot: join(folder, 'home') };
  }

  test.each([
    ['a syntax error', 'def (', /^run_agent does not import: SyntaxError/],
    ['an exit', 'raise SystemExit(0)', /^run_agent does not import: SystemExit/],
    ['a silent end', 'import os; os._exit(0)', /ended \(0\) without an answer/],
    ['escape codes', 'raise ValueError("\\x1b[2J")', /ValueError: \\x1b\[2J$/],
  ])('finds %s, beside a fault that was there before', async (_, source, fault) => {
    const faulty = { 'model_tools.py': 'import os; open(os.environ["HERMES_HOME"] + "/missing")' };
    const baseline = await hermesChecks().health(release(faulty));
    expect(baseline.faults).toContainEqual(expect.stringContaining('model_tools does not import'));
    const now = await hermesChecks().health(release({ ...faulty, 'run_agent.py': source }));
    expect(newFaults(baseline, now)).toEqual([expect.stringMatching(fault)]);
  });

  test('gives up on a Hermes that hangs, or has no Python', async () => {
    const checks = hermesChecks({ health: 300, migrate: 300 });
    const target = release({ 'run_agent.py': 'while True: pass', ...migration('while True: pass') });
    expect((await checks.health(target)).faults).toContain('Hermes gave no answer within 0.3 s');
    await expect(checks.migrate(target)).rejects.toThrow(/profile default: Hermes gave no answer/);
    await expect(checks.migrate({ ...target, python: join(top, 'gone') })).rejects.toThrow(/ENOENT/);
  });

  test('a migration ends when the update that started it is gone', () => {
    const { python, hermesRoot } = release(migration('while True: pass'));
    const script = fileURLToPath(new URL('../../src/adapter/hermes/health/in_hermes.py', import.meta.url));
    const notItsParent = String(process.ppid);
    const run = spawnSync(python, [script, 'migrate', notItsParent], {
      env: { HERMES_HOME: hermesRoot },
      timeout: 9000,
    });
    expect([run.status, String(run.stderr)]).toEqual([1, '']);
  });

  test("migrates every profile, without the caller's keys", async () => {
    vi.stubEnv('SERVICE_API_KEY', 'from the shell');
    onTestFinished(() => void vi.unstubAllEnvs());
    const target = release(migration('return {"warnings": [os.environ.get("SERVICE_API_KEY", home.name)]}'));
    expect(await hermesChecks().migrate(target)).toEqual(['Profile default: home', 'Profile work: work']);
  });

  test('names the profile whose migration fails', async () => {
    const target = release(migration('assert home.name != "work", "no way\\nkey: secret"'));
    await expect(hermesChecks().migrate(target)).rejects.toThrow(/profile work: AssertionError: no way$/);
  });
});

test('real Hermes is healthy, migrates, is undone, and is found unguarded once its plugin is off', async () => {
  const hermes = await setUpHermes({}, '_config_version: 12\ndelegation: {max_async_children: 9}\n');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    hermes.close();
  });
  for (const [name, value] of Object.entries(hermes.env)) vi.stubEnv(name, value);
  const target = { python: join(hermes.venv, 'bin/python'), hermesRoot: hermes.hermesHome };
  const database = join(target.hermesRoot, 'state.db');
  writeFiles(target.hermesRoot, { ...STATE, 'config.yaml': readFileSync(join(target.hermesRoot, 'config.yaml')) });
  hermes.shell(`python -c "from hermes_state import SessionDB
db = SessionDB(); db.create_session('s', 'cli'); db.append_message('s', 'user', 'hello'); db.close()"`);
  const version = 'SELECT version FROM schema_version';
  sql(database, 'UPDATE schema_version SET version = 9');
  const contents = () => Object.keys(STATE).map((name) => readFileSync(join(target.hermesRoot, name), 'utf8'));
  const before = contents();

  const checks = hermesChecks();
  const baseline = await checks.health(target);
  expect(baseline).toEqual({ faults: [], guarded: ['default'] });
  expect([contents(), sql(database, version)]).toEqual([before, 9]);

  const folder = join(hermes.root, 'point');
  const point = { folder, record: await captureState({ ...target, folder }) };
  await checks.migrate(target);
  sealState(point);
  expect(sql(database, version)).toBeGreaterThan(9);
  expect(await compareState(point, target.python)).toEqual({
    losses: [],
    changes: [expect.stringContaining('delegation.max_async_children'), expect.stringContaining('LLM_MODEL')],
  });

  await restoreState(point, { scope: 'undo', displaced: join(hermes.root, 'displaced') });
  expect([contents(), sql(database, version), sql(database, COUNT_CHATS)]).toEqual([before, 9, 1]);

  writeFiles(target.hermesRoot, { 'config.yaml': 'plugins: {enabled: []}\n' });
  expect(newFaults(baseline, await checks.health(target))).toEqual([
    expect.stringMatching(/^Guard does not protect the profile default: Hermes did not load the plugin/),
  ]);
});
