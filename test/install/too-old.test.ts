import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { machine } from './machine.ts';

const PYTHON = process.env.HERMES_TEST_PYTHON || 'python3';
const python = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' }).trim();

it('says that a Hermes without middleware is too old, and installs nothing', () => {
  const { home, guard, hermes } = machine();
  const venv = join(home, '.hermes/hermes-agent/venv');
  python(PYTHON, '-m', 'venv', '--without-pip', venv);
  const packages = python(join(venv, 'bin/python'), '-c', 'import site; print(site.getsitepackages()[0])');
  mkdirSync(join(packages, 'hermes_cli'));
  writeFileSync(join(packages, 'hermes_cli/__init__.py'), '__version__ = "0.13.0"\n');

  for (const { status, stdout, stderr } of [guard('install'), guard('doctor')]) {
    expect(stdout + stderr).toMatch(/Hermes 0.13.0 is too old to be guarded.*or later.*Update Hermes/s);
    expect(status).toBe(1);
  }
  expect(existsSync(hermes('plugins'))).toBe(false);
});

it('blocks every call in such a Hermes, should the plugin be there', () => {
  const program = `
import sys, types
sys.path.insert(0, "dist")
import plugin
plugin.register(types.SimpleNamespace(register_hook=lambda name, hook: print(name, hook(tool_name="todo"))))`;
  expect(python(PYTHON, '-B', '-c', program)).toMatch(/^pre_tool_call {'action': 'block'.*too old/);
});
