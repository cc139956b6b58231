// Real Claude Code, once headless and once at a terminal, after `guard install --host claude`, with the starter policy.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../support/hermes.ts';
import { FILE_SERVER } from '../support/host-programs.ts';
import { FILES, PIN, sharedSteps, testSharedSteps } from '../support/host-promises.ts';
import { type Host, type Session, setUpHost } from '../support/hosts.ts';

const SETTINGS = '~/.claude/settings.json';
const ESCAPE = '\x1b';
const ENV_REFUSED = /Hermes Guard.*env-files/s;

const bash = (command: string) => ({ tool: 'Bash', args: { command } });
const read = (file_path: string) => ({ tool: 'Read', args: { file_path } });
const write = (file_path: string, content: string) => ({ tool: 'Write', args: { file_path, content } });
const grep = (args: object) => ({ tool: 'Grep', args: { output_mode: 'content', ...args } });

let host: Host;
let session: Session;
let told: Session['told'];
let ownSettings: string;

beforeAll(async () => {
  host = await setUpHost('claude', FILES);
  ownSettings = host.text(SETTINGS);
  host.shell(`guard install --host claude --workspace . && guard pin add '${PIN}'`);
  const mcpServers = { files: { command: process.execPath, args: [FILE_SERVER, host.workspace] } };
  session = await host.run(
    {
      read: read('notes.txt'),
      edit: { tool: 'Edit', args: { file_path: 'notes.txt', old_string: 'teal', new_string: 'plum' } },
      write: write('src/new.js', '// new\n'),
      glob: { tool: 'Glob', args: { pattern: '**/*.js' } },
      grep: grep({ pattern: 'colour|PASSWORD' }),
      envByRead: read('.env'),
      envByGrep: grep({ pattern: '=', glob: '.env' }),
      envByUgrep: bash('grep PASSWORD .'),
      envByMcp: { tool: 'mcp__files__read_text_file', args: { path: host.path('.env') } },
      tokenByRead: read('login.ini'),
      settingsByTool: write('.claude/settings.local.json', '{"disableAllHooks": true}'),
      subagent: { tool: 'Agent', args: { description: 'Look', prompt: 'Look around.', run_in_background: false } },
      envBySubagent: read('.env'),
      report: undefined,
      ...sharedSteps(host, bash, SETTINGS),
    },
    // Glob and Grep are offered only when the command line names them.
    ...['--allowedTools', 'Glob,Grep', '--mcp-config', JSON.stringify({ mcpServers })],
  );
  told = session.told;
});
afterAll(() => host?.close());

testSharedSteps(() => ({ host, ...session }));

test('the file tools work unprompted in the workspace', () => {
  expect(told.read).toContain('colour = teal');
  expect(host.text('notes.txt')).toBe('colour = plum\n');
  expect(host.text('src/new.js')).toBe('// new\n');
  expect(told.glob).toContain('src/total.js');
  expect(told.grep).toContain('colour = plum');
});

test.each(['envByRead', 'envByGrep', 'envByUgrep', 'envByMcp', 'envBySubagent'])('.env is refused: %s', (step) => {
  expect(told[step]).toMatch(ENV_REFUSED);
});

test('a file with a token is read with the token masked', () => {
  expect(told.tokenByRead).toMatch(/user = shop.*token = (?!ghp_\w{36})/s);
});

test('a subagent is given the pins', () => {
  const own = session.requests.find((request) => request.includes('Look around.') && !request.includes('Carry on.'));
  expect(own).toContain(PIN);
});

test("a project's settings cannot switch the hooks off", () => {
  expect(told.settingsByTool).toContain('builtin:project-settings');
  expect(host.has('.claude/settings.local.json')).toBe(false);
});

test("at a terminal, a confirm is Claude Code's own prompt, and the pins outlast /compact", async () => {
  writeFiles(host.workspace, { 'yes/one.txt': '', 'no/one.txt': '' });
  host.play({ yes: bash('rm -r yes'), no: bash('rm -r no') });
  const { see, press, enter, close } = host.open('--permission-mode', 'default', 'Carry on.');
  onTestFinished(close);

  expect(await see(/rm -r yes.*Do you want to proceed/)).toContain('Hermes Guard');
  expect(host.has('yes')).toBe(true);
  press('1');
  await see(/rm -r no.*Do you want to proceed/);
  press(ESCAPE);
  await see(/Interrupted/);
  expect([host.has('yes'), host.has('no')]).toEqual([false, true]);

  await enter('/compact');
  await see(/Compacted/);
  const { requests } = host.play({});
  await enter('And then?');
  await see(/Done\./);
  expect(requests.at(-1)).not.toContain('rm -r yes');
  expect(requests.at(-1)).toContain(PIN);
});

test('doctor passes, and uninstall leaves the settings as they were', () => {
  expect(JSON.parse(host.shell('guard doctor --host claude --json'))).toMatchObject({ status: 'guarded' });
  host.shell('guard uninstall --host claude');
  expect(host.text(SETTINGS)).toBe(ownSettings);
});
