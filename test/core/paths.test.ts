import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { homeForTest, outcome, rules } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const home = makeHome({
  policy: rules(
    'effect: allow, action: "*", path: "~/code/shop/**"',
    'effect: deny, action: "*", path: ["**/.env", "~/vault-link/**"]',
  ),
  files: { '.env': '', 'src/a.ts': '', '~/outside/deep/file': '', '~/vault/key': '' },
  links: {
    settings: '.env',
    chain: 'settings',
    out: '~/outside/deep',
    dangling: '~/vault/new',
    loop: 'loop',
    'src/.env': 'a.ts',
    '~/vault-link': 'vault',
    '~/way-in': 'code/shop',
  },
});
afterAll(home.remove);

test.each([
  ['read ./src//./a.ts', 'allow a'],
  ['write new/folder/file', 'allow a'],
  ['read ~/way-in/src/a.ts', 'allow a'],
  ['read $HOME/a b\n"[*].txt', 'allow a'],
  ['read src/../.env', 'deny b'],
  ['read missing/../.env', 'deny b'],
  ['read missing/../settings', 'deny b'],
  ['read .env/', 'deny b'],
  ['read chain', 'deny b'],
  ['read src/.env', 'deny b'],
  ['write dangling', 'deny b'],
  ['read ~/vault/key', 'deny b'],
  ['read out/../../vault/key', 'deny b'],
  ['read /proc/self/cwd/settings', 'deny b'],
  ['read /proc/thread-self/cwd/settings', 'deny b'],
  ['read out/file', 'confirm guard-fallback-confirm'],
  ['read out/../sibling', 'confirm guard-fallback-confirm'],
  ['read ../shop-old/a', 'confirm guard-fallback-confirm'],
  ['read loop', 'confirm builtin:unknown-target'],
  ['read /dev/fd/3/a', 'confirm builtin:unknown-target'],
  ['write /dev/null', 'allow builtin:no-access'],
  ['write /dev/stderr', 'allow builtin:no-access'],
  ['read /dev/fd/63', 'allow builtin:no-access'],
  ['read .env\0.txt', 'deny builtin:malformed-call'],
  ['read a\udc80', 'deny builtin:malformed-call'],
])('%j is %s', (request, expected) => {
  expect(outcome(home, request)).toBe(expected);
});

test.each(['chain', 'out/../deep/file', 'out/..', '../../way-in/out/./file'])(
  '%s resolves as in the kernel',
  (path) => {
    expect(home.check('read_file', { path }).accesses[0].path).toBe(realpathSync.native(`${home.workspace}/${path}`));
  },
);

test.each([
  ['read ../.env', { cwd: home.path('src') }, 'deny b'],
  ['read src/a.ts', { cwd: undefined }, 'confirm builtin:unknown-target'],
  ['read key', { otherCwds: [home.path('~/vault')] }, 'deny b'],
  ['read settings', { remote: true }, 'allow a'],
])('%s from %j is %s', (request, caller, expected) => {
  expect(outcome(home, request, caller)).toBe(expected);
});

test('a link that lies deeper than the longest path is not taken for a new file', () => {
  const deep = homeForTest({ policy: rules('effect: allow, action: read, path: "~/code/shop/**"') });
  // Node cannot remove what it cannot name.
  onTestFinished(() => void execFileSync('rm', ['-rf', deep.workspace]));
  const script = 'for i in {1..20}; do mkdir $0; ln -s $0 s; cd -P s; done; ln -s "$1" exit';
  execFileSync('bash', ['-c', script, 'n'.repeat(240), deep.home], { cwd: deep.workspace });
  expect(outcome(deep, `read ${'s/'.repeat(20)}exit/private`)).toBe('confirm builtin:unknown-target');
});
