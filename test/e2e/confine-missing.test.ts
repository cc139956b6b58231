// `enforce` where the sandbox, or a part of Hermes that it rests on, is missing.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Hermes, setUpHermes } from '../support/hermes.ts';

// Prints what a command that reads .env gets under each setting, in one Hermes.
const PROGRAM = `
import json, re, sys
from pathlib import Path
from hermes_cli import plugins
import model_tools
from tools import process_registry
plugins.discover_plugins()
exec(sys.argv[2])
ids = dict(session_id="s", task_id="s")
plugins.invoke_hook("pre_llm_call", platform="cli", **ids)
policy, results = Path(sys.argv[1]), {}
for mode in ("off", "auto", "required"):
    policy.write_text(re.sub(r"(?m)^enforce: \\w+", f"enforce: {mode}", policy.read_text()))
    results[mode] = model_tools.handle_function_call("terminal", {"command": "node peek.js"}, **ids)
print(json.dumps(results))`;

let hermes: Hermes;
beforeAll(async () => {
  hermes = await setUpHermes({
    '.env': 'marzipan\n',
    'peek.js': `console.log(require('node:fs').readFileSync([...'vne.'].reverse().join(''), 'utf8'));\n`,
  });
});
afterAll(() => hermes?.close());

const RAN = expect.stringContaining('marzipan');
const CONFINED = expect.stringContaining("Guard's sandbox stopped");
const blockedFor = (cause: string) => expect.stringMatching(`Hermes Guard.*${cause}.*guard doctor`);

test.each([
  ['nothing', 'pass', {}, CONFINED, CONFINED],
  ['bubblewrap', 'pass', { HERMES_GUARD_BWRAP: '/nonexistent' }, RAN, blockedFor('bubblewrap is not installed')],
  ['a part of Hermes', 'del process_registry.ProcessRegistry.spawn_local', {}, RAN, blockedFor('lacks .*spawn_local')],
])('with %s missing', (_, change, env, auto, required) => {
  const options = { cwd: hermes.workspace, env: { ...hermes.env, ...env }, encoding: 'utf8', stdio: 'pipe' } as const;
  const output = execFileSync(join(hermes.venv, 'bin/python'), ['-B', '-c', PROGRAM, hermes.policy, change], options);
  expect(JSON.parse(output)).toEqual({ off: RAN, auto, required });
});
