import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { explainFailure } from '../../src/sandbox/explain.ts';
import { confine } from '../../src/sandbox/plan/confine.ts';
import { GUARD, makeHome } from '../support/home.ts';

const POLICY = `
version: 1
enforce: auto
defaults:
  global: { read: allow, write: confirm, network: confirm }
rules:
  - { id: work, action: write, path: "~/code/shop/**", effect: allow }
  - { id: secrets, action: [read, write], path: "**/.env", effect: deny }
  - { id: offline, action: network, channel: cron, effect: deny }
`;
const home = makeHome({ policy: POLICY, files: { '.env': 'KEY=made-up\n', 'a.txt': 'a\n', '~/my notes/': '' } });
afterAll(home.remove);

const options = { cwd: home.workspace, env: home.env, encoding: 'utf8' } as const;
const run = (line: string) => home.guard('run', '--', 'sh', '-c', line);
/** A line of the user's own shell, in which `guard` is the built command. */
const shell = (line: string, env = {}) =>
  spawnSync('sh', ['-c', `guard() { "${process.execPath}" "${GUARD}" "$@"; }; ${line}`], {
    ...options,
    env: { ...home.env, ...env },
  });

test('streams, arguments and the status pass through, in order', () => {
  const line = `echo in | guard run -- sh -c 'cat; echo "$1" > /dev/stderr; echo out; exit 7' sh --help 2>&1`;
  expect(shell(line)).toMatchObject({ stdout: 'in\n--help\nout\n', status: 7 });
  expect(home.guard('run', '--', 'no-such-program')).toMatchObject({ status: 127 });
});

test('a computed name is no way to a denied file', () => {
  const { stdout, stderr, status } = run('cat .e$(echo nv)');
  expect({ stdout, status }).toEqual({ stdout: '', status: 1 });
  expect(stderr).toContain(`Hermes Guard's sandbox stopped part of this command.`);
  expect(stderr).toContain(`read ${home.path('.env')} (secrets)`);
  expect(stderr).not.toContain('guard grant');
});

test('the grant that a stopped write prints lets it through', () => {
  const write = 'echo x > ~/"my notes/new.txt"';
  const grant = /^ +(guard grant .*)$/m.exec(run(write).stderr)?.[1] ?? '';
  expect(existsSync(home.path('~/my notes/new.txt'))).toBe(false);
  expect(shell(grant).status).toBe(0);
  expect(run(write)).toMatchObject({ status: 0, stderr: '' });
});

test('a signal reaches the command', async () => {
  const line = 'trap "exit 9" TERM; echo ready; for i in $(seq 100); do sleep 0.05; done';
  const child = spawn(process.execPath, [GUARD, 'run', '--', 'sh', '-c', line], options);
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([9, null]);
});

test('a background job can still write its errors afterwards', async () => {
  shell(`guard run -- sh -c '(sleep 0.5; echo late >&2) &' > /dev/null 2> log`);
  await expect.poll(() => readFileSync(home.path('log'), 'utf8'), { timeout: 3000 }).toBe('late\n');
});

test('without a sandbox nothing runs, and doctor says so', () => {
  const env = { HERMES_GUARD_BWRAP: home.path('missing'), PATH: '/usr/bin:/bin' };
  expect(shell('guard run -- touch ran', env)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('apt install'),
  });
  expect(existsSync(home.path('ran'))).toBe(false);
  const finding = () =>
    JSON.parse(shell('guard doctor --json', env).stdout).profiles[0].findings.find(
      ({ check }: { check: string }) => check === 'sandbox',
    );
  expect(finding()).toMatchObject({ ok: true, limited: true, message: expect.stringContaining('unconfined') });
  home.write({ [home.locations.policy]: POLICY.replace('auto', 'required') });
  expect(finding()).toMatchObject({ ok: false, message: expect.stringContaining('blocks') });
});

const explain = (output: string, status = 1, channel = 'cli') => {
  const [{ judge, workspace: cwd }, caller] = [home, { channel }];
  const confinement = confine(judge, caller, cwd, { env: { ...home.env, NPM_TOKEN: 'made-up' } });
  return explainFailure(confinement, output, status, { judge, caller, cwd });
};

test.each([
  ["PermissionError: [Errno 13] Permission denied: '.env'", '.env (secrets)'],
  ["\x1b[31mError: EACCES: permission denied, open '.env'\x1b[0m\r", '.env (secrets)'],
  ["rm: cannot remove '.env': Device or resource busy", '.env (secrets)'],
  ['/bin/bash: line 1: ../../.hermes/guard-grants.yaml: Read-only file system', '(builtin:guard-files)'],
  ["OSError: [Errno 30] Read-only file system: '../../new'", 'create that path'],
  ['curl: (6) Could not resolve host: example.com', "--action network --host '*'"],
  ["KeyError: 'NPM_TOKEN'", 'sandbox.pass_env'],
  ['sudo: The "no new privileges" flag is set', 'a command of its own'],
  ['bwrap: Creating new namespace failed', 'could not start'],
])('%j is put down to Guard', (output, expected) => {
  expect(explain(output)).toContain(expected);
});

test.each([
  ['2 tests failed', 1],
  ['sh: 1: ./a.txt: Permission denied', 126],
  ['cat: missing: No such file or directory', 1],
  ['retrying after ECONNREFUSED', 0],
])('%j is not', (output, status) => {
  expect(explain(output, status)).toBeUndefined();
});

test('no grant is offered against a deny rule', () => {
  expect(explain('Network is unreachable', 1, 'cron')).toContain('(offline)');
  expect(explain('Network is unreachable', 1, 'cron')).not.toContain('guard grant');
});
