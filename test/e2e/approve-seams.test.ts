// The plugin in Hermes's Python, with a person who says "always" to anything, and parts of Hermes taken away.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Hermes, setUpHermes, writeFiles } from '../support/hermes.ts';

let hermes: Hermes;
beforeAll(async () => {
  hermes = await setUpHermes({}, 'plugins:\n  enabled: [other_release]\n');
});
afterAll(() => hermes?.close());

/** A second plugin makes Hermes look like another release. */
function alterHermes(code: string) {
  writeFiles(join(hermes.hermesHome, 'plugins/other_release'), {
    'plugin.yaml': 'name: other_release\n',
    '__init__.py': `from hermes_cli import plugins\nfrom tools import approval\ndef register(ctx):\n    ${code}\n`,
  });
}

const PROGRAM = `
import sys
from hermes_cli import plugins
from tools import terminal_tool
class Cli:
    def answer(self, *_, **__): return "always"
plugins.discover_plugins()
cli = plugins.get_plugin_manager()._cli_ref = Cli()
terminal_tool.set_approval_callback(cli.answer)
ids = dict(session_id="s", task_id="s")
plugins.invoke_hook("pre_llm_call", platform="cli", **ids)
args = {"path": sys.argv[1], "content": ""}
print(plugins.get_pre_tool_call_block_message("write_file", args, **ids) or "Allowed.")`;

const LOSE_PROMPT = 'del approval.prompt_dangerous_approval';
const CUT_HOOKS = 'plugins._resolve_hook_callback_timeout = lambda: 30';
const BLOCKED = /guard approve \w+/;

test.each([
  ['is whole', 'pass', {}, /^Allowed/],
  ['lacks a part of its prompt', LOSE_PROMPT, {}, BLOCKED],
  ['has a prompt that fails', 'approval.prompt_dangerous_approval = None', {}, BLOCKED],
  ['runs with --yolo', 'pass', { HERMES_YOLO_MODE: '1' }, BLOCKED],
  ['was started by the agent', 'pass', { HERMES_GUARD_AGENT: '1' }, BLOCKED],
])('a confirm in a Hermes that %s', (name, change, env, outcome) => {
  alterHermes(change);
  const args = ['-B', '-c', PROGRAM, join(hermes.outside, name, 'a.txt')];
  const options = { cwd: hermes.workspace, env: { ...hermes.env, ...env }, encoding: 'utf8', stdio: 'pipe' } as const;
  expect(execFileSync(join(hermes.venv, 'bin/python'), args, options)).toMatch(outcome);
});

test('doctor notes what is switched off, and still finds Hermes guarded', () => {
  alterHermes(`${LOSE_PROMPT}; ${CUT_HOOKS}; from cron import scheduler; del scheduler._deliver_result`);
  expect(hermes.shell('guard doctor')).toMatch(
    /note This Hermes lacks tools.approval:prompt_dangerous_approval.*not uploaded.*hook_callback_timeout.*is guarded/s,
  );
});
