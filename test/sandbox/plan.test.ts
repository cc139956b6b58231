import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isWithin } from '../../src/core/paths.ts';
import { confine } from '../../src/sandbox/plan/confine.ts';
import { homeForTest, outcome, rules } from '../support/decide.ts';

const STARTER = readFileSync(new URL('../../examples/guard-policy.yaml', import.meta.url), 'utf8');
const OPEN = 'defaults: { global: { read: allow, write: confirm, execute: confirm } }\n';
const FILES = Object.fromEntries(
  [
    ...['src/a.ts', '.env', '.env.example', 'api/deep/.env.local', 'config/secrets/key', 'node_modules/x/.env'],
    ...['py/.env/bin/python', 'py/.env/prod', '.git/config', '.git/hooks/pre-commit', '.git/HEAD', '~/notes/a.md'],
    ...['~/notes/b.txt', '~/.ssh/id', '~/.cargo/credentials.toml', '~/.hermes/.env', '~/code/other/.env', '~/.bashrc'],
    ...['~/.hermes/profiles/work/auth.json', '~/.hermes/config.yaml', '~/.npm/_cacache/x', '~/.local/lib/x'],
  ].map((name) => [name, 'text']),
);
const starter = () => homeForTest({ policy: STARTER, files: FILES });
const grants = (...entries) => ({
  '~/.hermes/guard-grants.yaml': `version: 1\ngrants:\n${entries
    .map((entry, id) => `  - { id: g${id}, effect: allow, created_at: "${new Date().toISOString()}", ${entry} }\n`)
    .join('')}`,
});

function plan(home, { command, env = {}, ...caller } = {}) {
  const call = home.call('terminal', { command }, caller);
  const decision = command && home.judge.check(call);
  const result = confine(home.judge, call, home.workspace, { decision, env: { ...home.env, ...env } });
  const around = (name) => result.regions.findLast(({ path }) => isWithin(home.path(name), path));
  const reach = (name) => around(name)?.reach ?? 'read-only';
  return { ...result, reach, isPinned: (name) => around(name)?.path === home.path(name) };
}

function expectAgreement(home, names, caller = {}) {
  const allows = (verb, name) => outcome(home, `${verb} ${name}`, caller).startsWith('allow');
  const byGate = (name) => (allows('read', name) ? (allows('write', name) ? 'writable' : 'read-only') : 'hidden');
  const { reach } = plan(home, caller);
  expect(names.map((name) => [name, reach(name)])).toEqual(names.map((name) => [name, byGate(name)]));
}

describe('the plan agrees with the gate', () => {
  test.each(['cli', 'telegram'])('under the starter, on %s', (channel) => {
    expectAgreement(starter(), [...Object.keys(FILES), 'new', '~/new', 'config/secrets/new'], { channel });
  });

  test.each([
    rules('effect: allow, action: write, path: "~/notes/*.md"'),
    rules('effect: allow, action: write, path: "~/code/*/**", except: "**/src"'),
    rules('effect: allow, action: write, path: "~/**"', 'effect: confirm, action: read, path: "~/notes"'),
    rules('effect: deny, action: read, path: "~/notes/*", except: "**/*.md"'),
    rules('effect: allow, action: write, user: "7", path: "~/notes/**"'),
    rules('effect: allow, action: write, user: "8", path: "~/notes/**"'),
  ])('under %s', (policy) => {
    expectAgreement(homeForTest({ policy: OPEN + policy, files: FILES }), Object.keys(FILES), { user: '7' });
  });

  test('as files, grants and links come', () => {
    const home = starter();
    plan(home);
    home.write({ 'src/.env': '', 'real.txt': '' });
    home.link({ 'api/.env': '../real.txt', out: '~/.bashrc', 'api/.env.loop': '.env.loop' });
    home.write(
      grants(
        'action: write, path: "~/notes/**", lifetime: session, session_id: s1',
        'action: write, path: "~/code/shop/.git/hooks/**", rule: git-hooks, lifetime: persistent',
        'action: write, path: "~/.bashrc", lifetime: persistent, expires_at: "2020-01-01T00:00:00Z"',
      ),
    );
    const names = [...Object.keys(FILES), 'src/.env'];
    for (const sessionId of ['s1', 's2']) expectAgreement(home, names, { sessionId });
    expect(plan(home, { sessionId: 's1' }).reach('~/notes/a.md')).toBe('writable');
    expect(plan(home).reach('real.txt')).toBe('hidden');
  });
});

test('a once grant serves only the call that spends it', () => {
  const home = starter();
  home.write(grants('action: write, path: "~/.bashrc", lifetime: once'));
  expect(plan(home, { command: 'npm test' }).reach('~/.bashrc')).toBe('read-only');
  expect(plan(home, { command: 'npm test > ~/.bashrc' }).reach('~/.bashrc')).toBe('writable');
});

test('the folders above a protected path cannot be renamed, and no others are held', () => {
  const { isPinned } = plan(starter());
  expect(['api', 'api/deep', '.git', 'src', 'node_modules'].map(isPinned)).toEqual([true, true, true, false, false]);
});

test("Guard's files are safe in a writable home, also before they exist, and nothing is made for that", () => {
  const policy = OPEN + rules('effect: allow, action: write, path: "~/**"');
  const home = homeForTest({ policy, files: { '~/.hermes/memories/a': '', '~/.local/bin/tool': '' } });
  const { reach, isPinned } = plan(home);
  for (const name of ['guard-grants.yaml', 'guard-policy.yaml', 'plugins/x', 'profiles/new/config.yaml', 'guard/x'])
    expect(reach(`~/.hermes/${name}`)).toBe('read-only');
  expect(['~/.local/bin/guard', '~/.hermes/memories/b', '~/new'].map(reach)).toEqual([
    'read-only',
    'writable',
    'writable',
  ]);
  expect(isPinned('~/.local')).toBe(true);
  expect(readdirSync(home.workspace)).toEqual([]);
});

test('a channel that may read nothing can still start programs', () => {
  const { reach, network } = plan(starter(), { channel: 'cron' });
  expect(['/usr/bin/env', '/etc/shadow', '/tmp/x', '/var/x'].map(reach)).toEqual([
    'read-only',
    'hidden',
    'scratch',
    'hidden',
  ]);
  expect(network).toBe(false);
});

test.each([
  ['git push', '~/.ssh/id', 'read-only'],
  ['git push', '.env', 'hidden'],
  ['git push -u origin topic', '.git/config', 'writable'],
  ['git push', '.git/hooks/pre-commit', 'read-only'],
  ['git fetch', '~/.ssh/id', 'hidden'],
  ['npm test && git push', '~/.ssh/id', 'hidden'],
  ['npm test && git switch topic', '.git/config', 'read-only'],
  ['git push; cat .env', '~/.ssh/id', 'hidden'],
  ['npm install', '~/.ssh/id', 'hidden'],
  ['npm install', '~/.npm/_cacache/x', 'read-only'],
  ['pip install --user six', '~/.local/lib/x', 'writable'],
  ['pipx install black', '~/.local/bin/black', 'writable'],
  ['npm test > ~/out.txt', '~/out.txt', 'writable'],
  ['npm test > ~/out.txt', '~/.bashrc', 'read-only'],
  ['npm test > ~/.hermes/out.txt', '~/.hermes/guard-grants.yaml', 'read-only'],
  ['rm -r ~/notes', '~/notes/a.md', 'writable'],
  ['rm -r ~/notes', '~/code/other/x', 'read-only'],
  ['echo x > .git/hooks/pre-push', '.git/hooks/pre-push', 'writable'],
  ['echo x > .git/hooks/pre-push', '.git/config', 'read-only'],
])('once `%s` is answered, %s is %s', (command, name, reach) => {
  expect(plan(starter(), { command }).reach(name)).toBe(reach);
});

test.each(['sudo ls', 'apt-get install jq', 'systemctl restart x'])('`%s` runs unconfined', (command) => {
  expect(plan(starter(), { command }).type).toBe('unconfined');
});

test.each([
  ['allow', '', 'make', true],
  ['confirm', '', 'make', false],
  ['confirm', 'example.com', 'make', true],
  ['deny', 'example.com', 'make', false],
  ['deny', 'example.com', 'curl example.com', true],
  ['confirm', '', 'npm install', true],
  ['confirm', '', 'git fetch', true],
])('with network %s and known hosts "%s", `%s` has the network: %s', (verdict, host, command, network) => {
  const known = host && rules(`effect: allow, action: network, host: ${host}`);
  const home = homeForTest({ policy: `defaults: { global: { "*": confirm, network: ${verdict} } }\n${known}` });
  expect(plan(home, { command }).network).toBe(network);
});

test('secret-looking variables are withheld unless passed or lent', () => {
  const home = homeForTest({ policy: `${OPEN}sandbox: { pass_env: sentry_* }` });
  const secret = { OPENAI_API_KEY: 'x', GH_TOKEN: 'x', SSH_AUTH_SOCK: '/s', DB: 'postgres://me:pw@db/x' };
  const env = { ...secret, SENTRY_DSN: 'x', GIT_AUTHOR_NAME: 'x', PWD: '/', TOKENIZERS_PARALLELISM: '1' };
  expect(plan(home, { env })).toMatchObject({ withheld: Object.keys(secret), sockets: [] });
  expect(plan(home, { env, command: 'git push' })).toMatchObject({
    withheld: ['OPENAI_API_KEY', 'DB'],
    sockets: ['/s'],
  });
});

test('each channel writes to package caches of its own', () => {
  const home = starter();
  const [cli, cron] = [plan(home), plan(home, { channel: 'cron' })];
  expect([cli, cron].map(({ reach }) => reach(cron.variables.PIP_CACHE_DIR))).toEqual(['read-only', 'writable']);
});

test('what cannot be planned is refused', () => {
  const home = starter();
  home.write(Object.fromEntries(Array.from({ length: 1501 }, (_, index) => [`.env.${index}`, ''])));
  expect(() => plan(home)).toThrow('too many for a sandbox');
  writeFileSync(Buffer.from(`${home.workspace}/.env.\xff`, 'latin1'), '');
  expect(() => plan(home)).toThrow('not UTF-8');
  home.write({ [home.locations.policy]: 'enforce: sometimes' });
  expect(() => plan(home)).toThrow('auto');
  expect(home.judge.enforce).toBe('required');
});
