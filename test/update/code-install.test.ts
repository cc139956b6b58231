import { symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { locate } from '../../src/core/locations.ts';
import { findInstall } from '../../src/update/install/index.ts';
import { type Files, temporaryFolder, writeFiles } from './support/files.ts';

const REPO = '.hermes/hermes-agent';
const CHECKOUT = { [`${REPO}/.git/HEAD`]: '' };

function homeWith(files: Files, more: NodeJS.ProcessEnv = {}) {
  const home = temporaryFolder();
  onTestFinished(() => rm(home, { recursive: true }));
  writeFiles(home, files);
  const env = { HOME: home, PATH: join(home, 'tool/bin'), ...more };
  return { home, find: (repoPath?: string) => findInstall(locate({}, env), repoPath, env) };
}

test.each<[string, Files, NodeJS.ProcessEnv, string]>([
  ['the default place', CHECKOUT, {}, REPO],
  ['HERMES_HOME', { 'other/hermes-agent/.git': '' }, { HERMES_HOME: '~/other' }, 'other/hermes-agent'],
  ['a profile', CHECKOUT, { HERMES_HOME: '~/.hermes/profiles/work' }, REPO],
  ['HERMES_INSTALL_DIR', { ...CHECKOUT, 'src/.git': '' }, { HERMES_INSTALL_DIR: '~/src' }, 'src'],
  ['a home shared with a container', { ...CHECKOUT, '.hermes/.install_method': 'docker' }, {}, REPO],
])('finds the checkout from %s', (_, files, env, expected) => {
  const { home, find } = homeWith(files, env);
  expect(find()).toEqual({ repoPath: join(home, expected), layout: 'classic' });
});

test('a named checkout is known by its real path, with its layout', () => {
  const { home, find } = homeWith({ ...CHECKOUT, [`${REPO}/pm/lock.json`]: '{}' });
  symlinkSync(REPO, join(home, 'link'));
  expect(find('~/link/')).toEqual({ repoPath: join(home, REPO), layout: 'managed' });
});

test.each<[string, Files, NodeJS.ProcessEnv, string?]>([
  ['with Docker', { [`${REPO}/.install_method`]: '\uFEFFDocker\r\n' }, {}],
  ['with Docker', { '.hermes/.install_method': 'docker\n' }, {}],
  ['with Docker', { ...CHECKOUT, [`${REPO}/.install_method`]: 'docker\n' }, {}],
  ['with Nix', { ...CHECKOUT, '.hermes/.managed': '' }, {}],
  ['with Nix', CHECKOUT, { HERMES_MANAGED: 'true' }],
  ['with Homebrew', {}, { HERMES_MANAGED: 'Homebrew' }],
  ['with apt', {}, { HERMES_MANAGED: 'apt' }],
  ['with pip', { 'tool/bin/hermes': '', 'tool/pyvenv.cfg': '' }, {}],
  ['with pip', { 'lib/site-packages/run_agent.py': '' }, {}, '~/lib/site-packages'],
  ['no git repository', {}, {}],
  ['no git repository', { ...CHECKOUT, [`${REPO}/tools/a.py`]: '' }, {}, `~/${REPO}/tools`],
  ['no git repository', { ...CHECKOUT, '.hermes/.install_method': 'docker' }, {}, '~/.hermes/mistyped'],
  ['is empty', CHECKOUT, {}, ''],
])('refuses: %s (%#)', (message, files, env, repoPath) => {
  expect(() => homeWith(files, env).find(repoPath)).toThrow(message);
});
