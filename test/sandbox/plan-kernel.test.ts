// What the plan promises about folders rests on how mounts behave, so it is tried in real bubblewrap.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { wrap } from '../../src/sandbox/backend/wrap.ts';
import { confine } from '../../src/sandbox/plan/confine.ts';
import { homeForTest, rules } from '../support/decide.ts';

const STARTER = readFileSync(new URL('../../examples/guard-policy.yaml', import.meta.url), 'utf8');
const FILES = { 'api/.env': 'KEY=1', 'src/a': 'a', '~/notes/a': 'a', '~/notes/b': 'b', '~/old/x': 'x' };

function succeeds(home, command, { isApproved = false, channel = 'cli' } = {}) {
  const call = home.call('terminal', { command }, { channel });
  const decision = isApproved ? home.judge.check(call) : undefined;
  const [program, ...args] = wrap(confine(home.judge, call, home.workspace, { decision, env: home.env }));
  return spawnSync(program, [...args, 'bash', '-c', command], { cwd: home.workspace, env: home.env }).status === 0;
}

test.each([
  'echo x > ~/new',
  'mkdir -p ~/a/b && echo x > ~/a/b/c',
  'sed -i s/a/b/ ~/notes/a',
  'mv ~/notes/a ~/notes/c',
  'cp -r src ~/notes',
  'rm -r ~/old',
  'git config user.name me',
  'git config core.hooksPath hooks',
  'git config --global user.name me',
  'echo x > .git/hooks/pre-push',
])('`%s` works once it is approved, and not before', (command) => {
  const home = homeForTest({ policy: STARTER, files: FILES, git: true });
  expect([succeeds(home, command), succeeds(home, command, { isApproved: true })]).toEqual([false, true]);
});

test('a protected file cannot be moved out from under its rule', () => {
  const home = homeForTest({ policy: STARTER, files: FILES, git: true });
  const moves = ['mv -T api node_modules', 'mv -T .git plain', 'ln api/.env copy', 'mv -T src lib'];
  expect(moves.map((command) => succeeds(home, command))).toEqual([false, false, false, true]);
});

test("Guard's files cannot be made or moved in a writable home", () => {
  const home = homeForTest({ policy: STARTER.replaceAll('~/code/shop/**"', '~/**"'), files: FILES });
  const commands = ['touch ~/.hermes/guard-grants.yaml', 'mv ~/.hermes ~/notes/h', 'touch ~/notes/c'];
  expect(commands.map((command) => succeeds(home, command))).toEqual([false, false, true]);
  expect(existsSync(home.locations.policy)).toBe(true);
});

test('programs start on a channel that may read only one folder', () => {
  const policy = rules('effect: allow, action: read, path: "~/code/shop/api/**"');
  const home = homeForTest({ policy, files: FILES });
  const commands = ['cat src/a', 'node -e 0 && python3 -c 0 && mktemp'];
  expect(commands.map((command) => succeeds(home, command, { channel: 'cron' }))).toEqual([false, true]);
});

test('an approved global install reaches its prefix', () => {
  const files = { 'package.json': '{"name":"tool","version":"1.0.0","bin":"tool.sh"}', 'tool.sh': '#!/bin/sh' };
  const home = homeForTest({ policy: STARTER, files: { ...files, '~/.local/lib/node_modules/': '' } });
  home.link({ '~/.local/bin/npm': execFileSync('which', ['npm'], { encoding: 'utf8' }).trim() });
  Object.assign(home.env, {
    PATH: `${home.path('~/.local/bin')}:${home.env.PATH}`,
    npm_config_prefix: home.path('~/.local'),
  });
  const install = (isApproved) => succeeds(home, 'npm install -g --offline .', { isApproved });
  expect([install(false), install(true), existsSync(home.path('~/.local/bin/tool'))]).toEqual([false, true, true]);
}, 20_000);
