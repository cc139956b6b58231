import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { findHermesPython } from '../../src/adapter/hermes/install/find-hermes.ts';

let home: string;
const find = () => findHermesPython({ userHome: home, hermesRoot: join(home, '.hermes') }, { PATH: join(home, 'bin') });

function program(name: string, text = '') {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'guard-find-')));
});
afterEach(() => rmSync(home, { recursive: true }));

it.each(['venv', '.venv'])("finds the installer's %s", (name) => {
  const python = program(`.hermes/hermes-agent/${name}/bin/python`);
  expect(find()).toBe(python);
});

it.each([
  ['a wrapper', '#!/usr/bin/env bash\nunset PYTHONPATH\nexec "HERE/my env/bin/hermes" "$@"\n'],
  ['a wrapper with a variable', '#!/bin/sh\nBIN="$HOME/my env/bin/python"\nexec "$BIN" -m hermes_cli.main "$@"\n'],
  ['a link', undefined],
])('follows %s on PATH', (_, text) => {
  const python = program('my env/bin/python');
  const script = program('my env/bin/hermes');
  program('my env/pyvenv.cfg');
  mkdirSync(join(home, 'bin'));
  if (text) program('bin/hermes', text.replace('HERE', home));
  else symlinkSync(script, join(home, 'bin/hermes'));
  expect(find()).toBe(python);
});

it('reads a shebang', () => {
  const python = program('bin/python3.11');
  for (const interpreter of [python, '/usr/bin/env python3.11']) {
    program('bin/hermes', `#!${interpreter}\n`);
    expect(find()).toBe(python);
  }
});

it('gives up on a wrapper that names itself', () => {
  program('bin/hermes', `#!/bin/sh\nexec ${home}/bin/hermes\n`);
  expect(find()).toBeUndefined();
});
