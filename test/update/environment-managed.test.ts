import { existsSync, rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { findEnvironment } from '../../src/update/environment/index.ts';
import { factsFile } from '../../src/update/environment/site.ts';
import { installed } from './environment-support.ts';
import { makeUpstream } from './support/upstream.ts';

// A stand-in with the effects of Hermes's package manager: it selects a new generation and deletes the classic one.
const INSTALL = `import hashlib, json, os, shutil, uuid, venv
from pathlib import Path
from hermes_cli import __version__

key = hashlib.sha256(os.getcwd().encode()).hexdigest()[:16]
state = Path(os.environ["HERMES_HOME"], "installs", key)
environment = state / "environments" / uuid.uuid4().hex / "venv"
venv.create(environment, symlinks=True)
(environment / "built-for").write_text(__version__)
(state / "facts.json").write_text(json.dumps({"packages": {"venv": {"environment": str(environment)}}}))
shutil.rmtree("venv", ignore_errors=True)
`;
const PUBLISH = `import sys
from pathlib import Path

command = Path(".hermes/bin/hermes").resolve()
command.parent.mkdir(parents=True, exist_ok=True)
command.write_text(f"#!/bin/sh\\ncat '{sys.prefix}/built-for'\\n")
command.chmod(0o755)
Path.home().joinpath(".local/bin/hermes").write_text(f"#!/bin/sh\\nexec '{command}'\\n")
`;
const files = { 'pm/lock.json': '{}', 'pm/cli.py': INSTALL, 'hermes_cli/venv_sync.py': PUBLISH };
const failing = `${PUBLISH}\nprint('{"ok": false, "detail": "no launchers"}')\nsys.exit(1)\n`;
const upstream = makeUpstream({
  releases: [
    { tag: 'v0.21.0' },
    { tag: 'v0.22.0', files },
    { tag: 'v0.23.0', files },
    { tag: 'v0.24.0', files: { ...files, 'hermes_cli/venv_sync.py': failing } },
  ],
});
afterAll(upstream.remove);

test('moves to the managed layout and within it, and back although Hermes deleted each old environment', async () => {
  const hermes = installed(upstream);
  const { before: classic, changes } = await hermes.apply('v0.22.0');
  expect([changes, hermes.hermes(), existsSync(hermes.venv)]).toEqual([null, '0.22.0', false]);
  await expect(hermes.build('v0.21.0')).rejects.toThrow('older than the managed layout');

  const { before: managed } = await hermes.apply('v0.23.0');
  expect([managed.layout, hermes.hermes()]).toEqual(['managed', '0.23.0']);
  rmSync(managed.folder, { recursive: true });
  hermes.checkout('v0.22.0');
  hermes.restore(managed);
  expect([hermes.hermes(), findEnvironment(hermes.site).python]).toEqual(['0.22.0', managed.python]);

  hermes.checkout('v0.21.0');
  expect(hermes.restore(classic)).toContainEqual(expect.stringContaining(`The replaced ${hermes.launcher} is in`));
  expect([hermes.hermes(), existsSync(factsFile(hermes.site))]).toEqual(['0.21.0', false]);
  expect(hermes.restore(classic)).toEqual([]);

  hermes.checkout('v0.22.0');
  hermes.restore(managed);
  expect(hermes.hermes()).toBe('0.22.0');
});

test("a failure of Hermes's sync is reported, and undone", async () => {
  const hermes = installed(upstream);
  const before = hermes.capture();
  await expect(hermes.apply('v0.24.0')).rejects.toThrow('no launchers');
  hermes.checkout('v0.21.0');
  hermes.restore(before);
  expect([hermes.hermes(), hermes.capture()]).toEqual(['0.21.0', before]);
});

test("the user's later edit to the launcher stays", () => {
  const hermes = installed(upstream);
  const before = hermes.capture();
  const edited = `${hermes.read(hermes.launcher)}# mine\n`;
  hermes.write({ [hermes.launcher]: edited });
  expect([hermes.restore(before), hermes.read(hermes.launcher)]).toEqual([[], edited]);
});
