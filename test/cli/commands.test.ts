import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { homeForTest } from '../support/decide.ts';
import { GUARD, makeShop } from '../support/home.ts';

const shop = makeShop();
afterAll(shop.remove);
const guard = (line, home = shop) => home.guard(...line.split(' '));

test('the help is one grouped screen, with grants and updates first', () => {
  const lines = guard('--help').stdout.trimEnd().split('\n');
  expect(lines.filter((line) => /^\S.*:$/.test(line)).slice(0, 2)).toEqual(['Grants and approvals:', 'Updates:']);
  expect(lines.length).toBeLessThanOrEqual(40);
  expect(lines.filter((line) => line.length > 80 || line.startsWith('   '))).toEqual([]);
});

test('every command has help with an example', () => {
  const names = [...guard('--help').stdout.matchAll(/^ {2}(?!guard|help)([a-z-]+) /gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['grant', 'grants', 'revoke', 'check', 'init']));
  for (const name of names) expect(guard(`${name} --help`).stdout).toMatch(new RegExp(`Examples?:\\n.*guard ${name}`));
});

test.each([
  ['--action read --path README.md', 0, 'allow'],
  ['--action write --path ~/a', 2, 'confirm'],
  ['--action Patch --path ../.env --cwd src', 3, 'deny'],
  ['--action write --path docs/a --channel Discord --user 1001', 0, 'allow'],
  ['--host https://github.com/a', 0, 'allow'],
  ['--tool vision_analyze --args {"image_url":".env"}', 3, 'deny'],
])('check %s exits %i', (flags, status, decision) => {
  const run = guard(`check ${flags} --json`);
  expect([run.status, JSON.parse(run.stdout).decision, run.stderr]).toEqual([status, decision, '']);
  expect(existsSync(shop.locations.log)).toBe(false);
});

test.each([
  ['check', 'give one of --command'],
  ['check --path a', '--path needs --action'],
  ['check --action raed --path a', 'did you mean "read"?'],
  ['check --tool a --args {', '--args is not JSON'],
  ['check --batch --path a', 'cannot be used with'],
  ['chek', 'Did you mean check?'],
  ['grant --tool a --grants-path README.md/x', 'part of its path is a file'],
  ['grants --grants-path docs', 'it is not a file'],
  ['revoke', "give a grant's id"],
  ['revoke --id nothing', 'there is no grant nothing'],
  ['init --workspace README.md', 'is not a folder'],
])('%s fails with: %s', (line, message) => {
  const { status, stdout, stderr } = guard(line);
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('--explain shows why each step did or did not decide, without colour off a terminal', () => {
  const args = [GUARD, ...'check --action write --path /srv/a --explain'.split(' ')];
  const { stdout } = spawnSync(process.execPath, args, {
    env: { ...shop.env, TERM: 'xterm-256color' },
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/^confirm\n/);
  expect(stdout).toMatch(/allow rules +none matches \(workspace is for other paths/);
  expect(stdout).toMatch(/> channel default +confirm by channel-default:cli:write/);
});

test('--batch answers each line as it arrives', async () => {
  const child = spawn(process.execPath, [GUARD, 'check', '--batch'], { env: shop.env, cwd: shop.workspace });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const [line, decision] of [
    ['\ufeff{"tool":"read_file","args":{"path":"a\u2028b"}}\r', 'allow'],
    ['{"tool":', 'deny'],
    ['', 'deny'],
    ['{"tool":"write_file","args":{"path":"docs/a"},"channel":"discord","user":1001}', 'allow'],
  ]) {
    child.stdin.write(`${line}\n`);
    const answer = JSON.parse((await answers.next()).value);
    expect(Object.keys(answer)).toEqual(['decision', 'rule', 'reason', 'accesses', 'next_steps']);
    expect(answer.decision).toBe(decision);
  }
  child.stdin.end();
  expect(await once(child, 'close')).toEqual([0, null]);
});

test('init, grant, grants and revoke, as a new user types them', () => {
  const home = homeForTest();
  const run = (line) => guard(`${line} --grants-path FILE`, home).stdout;
  expect(run('init')).toContain(`for the workspace ${home.workspace}`);
  expect(run('init')).toContain('left as it is');

  const [id] = /grant-\w+/.exec(run('grant --channel cli --action write --path /tmp/demo.txt --lifetime session'));
  expect(run('grants')).toMatch(new RegExp(`^${id} {2}write on cli\\n.*demo.txt`));
  expect(JSON.parse(run('check --action write --path /tmp/demo.txt --json')).rule).toBe(`grant:${id}`);
  expect(run(`revoke ${id}`)).toBe(`Revoked ${id}\n`);

  expect(run('grant --action read,write --path . --session-id s')).toContain('covers it and everything below it');
  expect(JSON.parse(run('revoke --session-id s --json'))).toMatchObject([{ path: [`${home.workspace}/**`] }]);
  expect(JSON.parse(run('grants --json'))).toEqual([]);
});

test('the environment names the files and the channel', () => {
  const home = homeForTest({ files: { 'policy.yaml': 'channels: { desk: { write: deny } }' } });
  Object.assign(home.env, {
    HERMES_GUARD_POLICY_PATH: 'policy.yaml',
    HERMES_GUARD_GRANTS_PATH: '~/g.yaml',
    HERMES_GUARD_CHANNEL: 'desk',
  });
  expect(guard('check --action write --path a', home).stdout).toContain('channel-default:desk:write');
  guard('grant --action write --path a', home);
  expect([guard('check --action write --path a', home).status, existsSync(home.path('~/g.yaml'))]).toEqual([0, true]);
});

test('the library can be imported by name, with its types', () => {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const program = `import { createGuard } from 'hermes-guard';
    const report = createGuard({ hermesHome: '${shop.locations.hermesHome}' }).check({ tool: 'read_file', args: { path: '.env' } });`;
  const typed = `${program}
    export const verdict: 'allow' | 'confirm' | 'deny' = report.decision;
    // @ts-expect-error: the types are real
    report.nothing;`;
  const home = homeForTest({
    files: { 'use.mjs': `${program} console.log(report.rule);`, 'use.mts': typed },
    links: { 'node_modules/hermes-guard': root, 'node_modules/@types': `${root}node_modules/@types` },
  });
  const node = (...args) =>
    execFileSync(process.execPath, args, { cwd: home.workspace, env: home.env, encoding: 'utf8' });
  expect(node('use.mjs')).toBe('env-files\n');
  expect(
    node(
      `${root}node_modules/typescript/bin/tsc`,
      ...'--noEmit --strict --module nodenext --types node use.mts'.split(' '),
    ),
  ).toBe('');
});
