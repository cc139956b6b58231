import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { hermesVenv } from '../support/hermes-venv.ts';
import { EDITS } from './config-cases.ts';
import { machine } from './machine.ts';

let venv: string;
beforeAll(() => {
  venv = hermesVenv();
});

function installed(...profiles: string[]) {
  const made = machine();
  symlinkSync(join(venv, 'bin/hermes'), join(made.bin, 'hermes'));
  for (const name of profiles) mkdirSync(made.hermes('profiles', name), { recursive: true });
  expect(made.guard('install').status).toBe(0);
  return made;
}

it('proves every profile guarded', () => {
  const { status, stdout } = installed('work').guard('doctor', '--json');
  const proof = expect.arrayContaining([
    { check: 'proof', ok: true, message: expect.stringContaining('builtin:guard-files') },
    { check: 'prompts', ok: true, message: expect.stringContaining('has what Guard needs') },
  ]);
  expect(JSON.parse(stdout).profiles).toMatchObject([
    { name: 'default', findings: proof },
    { name: 'work', findings: proof },
  ]);
  expect(status).toBe(0);
});

const write = (text: string) => (path: string) => writeFileSync(path, text);
const remove = (path: string) => rmSync(path, { recursive: true });
const loseNode = (path: string) =>
  writeFileSync(path, readFileSync(path, 'utf8').replace(process.execPath, '/gone/node'));

it.each([
  ['not enabled', 'config.yaml', write('{}'), /not listed in plugins.enabled.*did not load/s],
  ['disabled', 'config.yaml', write('plugins: {disabled: [hermes_guard]}'), /in plugins.disabled.*did not load/s],
  ['not installed', 'plugins', remove, /not installed.*does not find/s],
  ['a stale copy', 'plugins/hermes_guard/__init__.py', write('def register(ctx): pass'), /stale.*let a write/s],
  ['a broken child', 'plugins/hermes_guard/child.cjs', write(''), /blocked, but not by its rule/],
  ['a lost Node', 'plugins/hermes_guard/runtime.json', loseNode, /\/gone\/node, is gone/],
  ['no policy', 'guard-policy.yaml', remove, /guard install --workspace/],
  ['a broken policy', 'guard-policy.yaml', (path: string) => appendFileSync(path, 'rulez: 1\n'), /rulez/],
  ['broken grants', 'guard-grants.yaml', write('grants: ['), /FAIL.*guard-grants.yaml/s],
  ['safe mode', '.env', write('HERMES_SAFE_MODE=1\n'), /safe mode/],
])('fails with the fix for %s', (_, file, damage, message) => {
  const { guard, hermes } = installed();
  damage(hermes(file));
  const { status, stdout } = guard('doctor');
  expect(stdout).toMatch(message);
  expect(stdout).toContain('Fix: ');
  expect(status).toBe(1);
});

it('gives up on a plugin that hangs, and on a Python that is missing', () => {
  const { guard, hermes } = installed();
  writeFileSync(hermes('plugins/hermes_guard/__init__.py'), 'import time; time.sleep(600)');
  expect(guard('doctor', '--timeout', '1').stdout).toContain('no answer within 1 s');
  expect(guard('doctor', '--python', 'nowhere').stdout).toContain("could not run Hermes's plugin loader");
});

it("makes edits that Hermes's YAML parser reads the same way", () => {
  const script = `import json, sys, yaml
print(json.dumps([yaml.safe_load(text)["plugins"]["enabled"][-1] for text in json.load(sys.stdin)]))`;
  const input = JSON.stringify(EDITS.map(([, , after]) => after));
  const { stdout } = spawnSync(join(venv, 'bin/python'), ['-c', script], { input, encoding: 'utf8' });
  expect(JSON.parse(stdout)).toEqual(EDITS.map(() => 'hermes_guard'));
});
