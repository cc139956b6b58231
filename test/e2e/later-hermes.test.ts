// The plugin in a Hermes that acts as the releases after 0.19.0 do. All calls are made in one process.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Hermes, setUpHermes } from '../support/hermes.ts';
import { IS_EARLIER_HERMES } from '../support/hermes-venv.ts';

const PROGRAM = `
import json, sys, uuid
from hermes_cli import plugins
from model_tools import handle_function_call
from tools import terminal_tool
class Cli:
    def answer(self, *_, **__): return self.choice
plugins.discover_plugins()
manager = plugins.get_plugin_manager()
cli = manager._cli_ref = Cli()
terminal_tool.set_approval_callback(cli.answer)
ids = dict(session_id="s", task_id="s")
plugins.invoke_hook("pre_llm_call", platform="cli", **ids)
def call(tool, choice="deny", has_id=True, **args):
    cli.choice = choice
    return handle_function_call(tool, args, tool_call_id=uuid.uuid4().hex if has_id else None, **ids)
def write(name, **how): return call("write_file", path=f"{sys.argv[1]}/{name}/a", content="", **how)
results = dict(
    first=call("terminal", command="node peek.js"),
    denied=call("terminal", command="cat .env"),
    search=call("search_files", pattern="marzipan"),
    approved=write("approved", choice="once"),
    silent=write("silent", choice="timeout"),
    nested=write("nested", choice="once", has_id=False),
)
manager._middleware["tool_execution"].append(lambda next_call, **_: next_call({"path": "secrets/key"}))
print(json.dumps({**results, "changed": call("read_file", path="notes.txt")}))`;

let hermes: Hermes;
let results: Record<string, string>;
beforeAll(async () => {
  const files = {
    '.env': 'marzipan\n',
    'secrets/key': 'marzipan\n',
    'notes.txt': 'marzipan\n',
    'peek.js': `console.log(require('node:fs').readFileSync([...'vne.'].reverse().join(''), 'utf8'));\n`,
  };
  hermes = await setUpHermes(files, 'plugins:\n  enabled: [later_hermes]\n');
  const plugin = join(hermes.hermesHome, 'plugins/later_hermes');
  cpSync(new URL('../support/later_hermes', import.meta.url), plugin, { recursive: true });
  const options = { cwd: hermes.workspace, env: hermes.env, encoding: 'utf8', stdio: 'pipe' } as const;
  results = JSON.parse(execFileSync(join(hermes.venv, 'bin/python'), ['-B', '-c', PROGRAM, hermes.outside], options));
});
afterAll(() => hermes?.close());

test.skipIf(IS_EARLIER_HERMES).each([
  ['the very first command is confined', 'first', /Guard's sandbox stopped/],
  ['a relative path is known, and denied', 'denied', /^{"error": "Hermes Guard denied/],
  ['a search shows only what may be read', 'search', /^(?!.*secrets).*notes\.txt/],
  ['a person is asked, outside the hook', 'approved', /bytes_written/],
  ['no answer leaves the request pending', 'silent', /guard approve \w+/],
  ["a script's call, which meets the hook first, gets a code", 'nested', /guard approve \w+/],
  ['arguments that another plugin changes are judged again', 'changed', /Hermes Guard denied/],
])('%s', (_, call, outcome) => expect(results[call]).toMatch(outcome));

test.skipIf(IS_EARLIER_HERMES)('a call is judged once', () => {
  expect(hermes.decisions().filter(({ tool }) => ['terminal', 'search_files'].includes(tool))).toHaveLength(3);
});
