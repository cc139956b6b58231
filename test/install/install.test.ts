import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CHECKOUT, machine } from './machine.ts';

it('installs without Hermes, can be repeated, and is undone', () => {
  const { guard, hermes, workspace } = machine();
  const first = guard('install', '--workspace', workspace);
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining('Hermes was not found') });
  expect(JSON.parse(readFileSync(hermes('plugins/hermes_guard/runtime.json'), 'utf8'))).toMatchObject({
    node: process.execPath,
    protect: [realpathSync(join(CHECKOUT, 'dist'))],
  });
  expect(guard('check', '--action', 'read', '--path', '.env').status).toBe(3);
  expect(guard('doctor').status).toBe(2);
  expect(guard('install').stdout).toMatch(/Kept the policy.*up to date.*already enabled/s);

  expect(guard('uninstall').stdout).toContain(`Kept ${hermes('guard-policy.yaml')}`);
  expect(readdirSync(hermes('plugins'))).toEqual([]);
  expect(existsSync(hermes('config.yaml'))).toBe(false);
  expect(guard('uninstall').status).toBe(0);
});

it.each(['folder', 'link'])('replaces an alpha %s and loses none of its files', (kind) => {
  const { guard, hermes, home } = machine();
  const plugin = hermes('plugins/hermes_guard');
  const alpha = kind === 'link' ? join(home, 'alpha') : plugin;
  for (const folder of [hermes('plugins'), alpha]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(alpha, 'mine.py'), '');
  if (kind === 'link') symlinkSync(alpha, plugin);

  const { stdout } = guard('install');
  expect(readdirSync(hermes('plugins'))).toEqual(['hermes_guard']);
  expect(readdirSync(plugin)).not.toContain('mine.py');
  expect(readdirSync(/plugin's files in (.*)/.exec(stdout)?.[1] ?? alpha)).toEqual(['mine.py']);
});

it("gives other profiles the default profile's policy, and carries on past a broken one", () => {
  const { guard, hermes } = machine();
  for (const name of ['broken', 'work']) mkdirSync(hermes('profiles', name), { recursive: true });
  writeFileSync(hermes('profiles/broken/config.yaml'), 'model: [\n');
  expect(guard('install')).toMatchObject({ status: 1, stderr: expect.stringContaining('not valid YAML') });
  expect(readFileSync(hermes('profiles/work/config.yaml'), 'utf8')).toContain('hermes_guard');

  const check = () =>
    guard('check', '--hermes-home', hermes('profiles/work'), '--action', 'read', '--path', 'a').status;
  expect(check()).toBe(0);
  appendFileSync(
    hermes('guard-policy.d/cli.yaml'),
    'version: 1\nrules: [{id: no-reads, effect: deny, action: read}]\n',
  );
  expect(check()).toBe(3);
});

it('keeps to the profile named', () => {
  const { guard, hermes } = machine();
  mkdirSync(hermes('profiles/work'), { recursive: true });
  expect(guard('install', '--profile', 'wrok').stderr).toContain('Its profiles are: default, work.');
  expect(guard('install', '--profile', 'Work').status).toBe(0);
  expect(readdirSync(hermes())).toEqual(['profiles']);
});
