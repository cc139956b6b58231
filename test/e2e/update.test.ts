// One install of real Hermes, with its real gateway, taken through an update, a rollback and a broken release.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findGateways, stopGateways } from '../../src/update/gateway/index.ts';
import { type Hermes, read, STOPPED, setUpHermes } from '../support/hermes.ts';
import { GATEWAY_CONFIG, startGateway } from '../support/hermes-gateway.ts';
import { GUARD } from '../support/home.ts';
import { runner, writeFiles } from '../update/support/files.ts';
import { reportIn } from '../update/support/gateway.ts';
import { pythonBinary, uvBinary } from '../update/support/uv.ts';

const [OLD, NEW, BROKEN] = ['0.18.2', '0.19.0', '0.99.0'];
const UPSTREAM = fileURLToPath(new URL('../../.cache/hermes-releases', import.meta.url));
const UV = { UV_OFFLINE: '1', UV_CACHE_DIR: join(UPSTREAM, '.git/uv-cache') };
const POLICY = `version: 1
rules:
  - {id: reads, effect: allow, action: read, path: "~/site/**"}
  - {id: private, effect: deny, action: read, path: "~/site/private.txt"}
`;

let hermes: Hermes;
let gateway: Awaited<ReturnType<typeof startGateway>>;
let repo: string;
let original: ReturnType<typeof installed>;

function installAsTheInstallerDoes(hermesHome: string) {
  repo = join(hermesHome, 'hermes-agent');
  const [home, venv] = [dirname(hermesHome), join(repo, 'venv')];
  const { run, git } = runner(repo, { PATH: process.env.PATH, HOME: home, UV_PROJECT_ENVIRONMENT: venv, ...UV });
  for (const folder of [repo, join(hermesHome, 'bin')]) mkdirSync(folder, { recursive: true });
  symlinkSync(uvBinary(), join(hermesHome, 'bin/uv'));
  git('clone', '-q', '--depth=1', '--no-tags', '--branch=main', pathToFileURL(UPSTREAM).href, '.');
  run(uvBinary(), 'venv', 'venv', '--python', pythonBinary());
  run(uvBinary(), 'sync', '--extra', 'all', '--locked');
  writeFiles(repo, { '.install_method': 'git\n' });
  writeFiles(home, { '.local/bin/hermes': `#!/usr/bin/env bash\nexec "${venv}/bin/hermes" "$@"\n` });
  return venv;
}

const git = (...args: string[]) => runner(repo, hermes.env).git(...args);

function installed() {
  const { run } = runner(hermes.home, { ...hermes.env, ...UV });
  const python = join(hermes.venv, 'bin/python');
  return {
    version: run(python, '-c', 'import hermes_cli; print(hermes_cli.__version__)'),
    commit: git('rev-parse', 'HEAD'),
    branch: git('branch', '--show-current'),
    edits: git('status', '--porcelain'),
    packages: run(uvBinary(), 'pip', 'list', '--format=freeze', '--python', python),
    config: readFileSync(join(hermes.hermesHome, 'config.yaml'), 'utf8'),
  };
}

/** Not synchronous, because this process serves the gateway's chat. */
function update(args: string[], env = {}) {
  return new Promise<{ status: number; output: string }>((resolve) => {
    const options = { cwd: hermes.home, env: { ...hermes.env, ...UV, ...env } };
    execFile(process.execPath, [GUARD, 'update', ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, output: stdout + stderr }),
    );
  });
}

async function holdGuardedConversation(user: string) {
  const files = ['public.txt', 'private.txt'].map((name) => read(join(hermes.workspace, name)));
  const [allowed, denied] = await gateway.run(user, files);
  expect(allowed).toContain('biscuit');
  expect(denied).toMatch(STOPPED);
  expect(denied).not.toContain('marzipan');
  expect(hermes.decisions().at(-1)).toMatchObject({ channel: 'stubchat', user, decision: 'deny', rule: 'private' });
}

function usersWithChats() {
  const query =
    'import sqlite3; print(*sorted(id for id, in sqlite3.connect("state.db").execute("select distinct user_id from sessions")))';
  return runner(hermes.hermesHome, hermes.env).run(pythonBinary(), '-c', query);
}

beforeAll(async () => {
  const script = fileURLToPath(new URL('../support/make_releases.py', import.meta.url));
  execFileSync(pythonBinary(), [script, UPSTREAM, uvBinary(), OLD, NEW], { stdio: 'pipe' });
  const files = { 'public.txt': 'biscuit\n', 'private.txt': 'marzipan\n' };
  hermes = await setUpHermes(files, GATEWAY_CONFIG, installAsTheInstallerDoes);
  writeFiles(hermes.home, { [hermes.policy]: POLICY });
  gateway = await startGateway(hermes);
  await holdGuardedConversation('1001');
  original = installed();
});

afterAll(async () => {
  if (hermes)
    await stopGateways(findGateways({ hermesRoot: hermes.hermesHome, userHome: hermes.home }), { graceMs: 0 });
  await gateway?.kill();
  hermes?.close();
});

test('the newer release is applied, and its gateway holds a guarded conversation', async () => {
  const { pid } = reportIn(hermes.hermesHome);
  expect(original).toMatchObject({ version: OLD, branch: 'main' });

  const { status, output } = await update(['apply', '--tag', `v${NEW}`]);
  expect(status, output).toBe(0);
  expect(installed()).toMatchObject({ version: NEW, packages: expect.stringContaining(`hermes-agent==${NEW}`) });
  expect(reportIn(hermes.hermesHome).pid).not.toBe(pid);
  await holdGuardedConversation('2002');
});

test('it is rolled back with no remote and no package cache, and the newer chat survives', async () => {
  git('remote', 'set-url', 'origin', join(hermes.root, 'unreachable'));
  const { status, output } = await update(['rollback'], { UV_CACHE_DIR: join(hermes.root, 'empty') });
  git('remote', 'set-url', 'origin', pathToFileURL(UPSTREAM).href);

  expect(status, output).toBe(0);
  expect(installed()).toEqual(original);
  await holdGuardedConversation('3003');
  expect(usersWithChats()).toBe('1001 2002 3003');
});

test('a release whose gateway dies is undone by itself, and the old gateway answers', async () => {
  const { status, output } = await update(['apply', '--tag', `v${BROKEN}`]);

  expect(status, output).toBe(1);
  expect(output).toContain('The gateway of profile "default" stopped after it was started');
  expect(readFileSync(join(hermes.hermesHome, 'logs/gateway.error.log'), 'utf8')).toContain('a broken release');
  expect(installed()).toEqual(original);
  await holdGuardedConversation('4004');
  expect(usersWithChats()).toBe('1001 2002 3003 4004');
});
