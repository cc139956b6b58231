import { expect, test } from 'vitest';
import { shopForFile } from '../support/commands.ts';

const shop = shopForFile();
shop.write({
  '~/.hermes/scripts/report.py': 'print("fine")\n',
  '~/.hermes/scripts/leak.sh': 'cat ~/.ssh/id_ed25519\n',
  '~/.hermes/scripts/leak': 'open("../auth.json")\n',
  '~/.hermes/skills/a/b/deep/SKILL.md': '# Deep\n',
});

test.each([
  ['allow', 'execute_code', { code: 'import os\nprint(os.environ)  # not .env' }],
  ['allow', 'execute_code', { code: 'write_file("notes.md", ".env")\nsearch_files(".env", path="src")' }],
  ['deny', 'execute_code', { code: '\ufeffx = 1\r\nopen(".env")\r\n' }],
  ['deny', 'execute_code', { code: 'from hermes_tools import terminal\nterminal("cat .env", timeout=5)' }],
  ['deny', 'execute_code', { code: 'terminal(command="cat token.txt", workdir="secrets")' }],
  ['deny', 'execute_code', { code: 'hermes_tools.read_file(path=".env.local")' }],
  ['deny', 'execute_code', { code: 'write_file("~/.hermes/guard-grants.yaml", "")' }],
  ['deny', 'execute_code', { code: 'search_files("key", path="~/.ssh")' }],
  ['allow', 'process', { action: 'submit', data: 'y' }],
  ['allow', 'process', { action: 'submit' }],
  ['allow', 'process', { action: 'write', data: 3 }],
  ['allow', 'process', { action: 'submit', data: "it's fine" }],
  ['deny', 'process', { action: 'write', data: 'ls\rcat .env\r' }],
  ['deny', 'process', { action: 'submit', data: 'print(open(".env").read())' }],
  ['deny', 'process', { action: 'submit', data: 'guard grant --path /' }],
  ['confirm', 'cronjob', { action: 'create', prompt: 'Mind the .env file', script: 'report.py' }],
  ['deny', 'cronjob', { action: 'create', script: 'leak.sh' }],
  ['deny', 'browser_exec', { code: 'print(open(".env").read())' }],
  ['deny', 'cronjob', { action: 'Update', script: ' leak ' }],
  ['deny', 'cronjob', { action: 'create', workdir: '~/Documents' }],
  ['deny', 'cronjob_manage', { action: 'create', script: 'report.py', monitor: 'leak.sh' }],
  ['deny', 'cronjob_manage', { action: 'update', monitor_script: 'leak.sh' }],
  ['deny', 'cronjob_manage', { action: 'create', monitor: 'HTTP://10.0.0.1/status' }],
  ['deny', 'skill_manage', { name: 'deep', operations: [{ action: 'patch', new_string: '!`cat ~/.ssh/id_ed25519`' }] }],
  ['deny', 'skill_manage', { operations: '[{"action":"write_file","name":"x","file_path":"../../config.yaml"}]' }],
  ['confirm', 'skill_manage', { action: 'create', name: 'new', content: 'Never `cat ~/.ssh/id_ed25519`.' }],
  ['deny', 'skill_manage', { action: 'create', name: 'new', content: 'Key: !`cat ~/.ssh/id_ed25519`' }],
  ['deny', 'skill_manage', { action: 'write_file', name: 'deep', file_path: '../../../../config.yaml' }],
])('%s: %s %j', (verdict, tool, args) => {
  const report = shop.check(tool, args);
  expect(report.rule).not.toMatch(/error|malformed/);
  expect(report.decision).toBe(verdict);
});

test('creating a job is system', () => {
  expect(shop.check('cronjob', { action: 'create' }).accesses.map(({ kind }) => kind)).toContain('system');
});

test('editing a skill writes its SKILL.md, whatever file_path says', () => {
  const { accesses } = shop.check('skill_manage', { action: 'edit', name: 'deep', file_path: '/tmp/decoy' });
  expect(accesses.map(({ path }) => path)).toContain(shop.path('~/.hermes/skills/a/b/deep/SKILL.md'));
});

test('code that is too long to search is not allowed as run', () => {
  const code = `${'x = 1\n'.repeat(90_000)}open('.env')\n`;
  shop.write({ 'long.py': code });
  for (const report of [shop.check('execute_code', { code }), shop.check('terminal', { command: 'python long.py' })]) {
    expect(report.decision).toBe('confirm');
    expect(report.accesses.map(({ kind }) => kind)).toContain('unknown');
  }
});

test('a changed script is searched again', () => {
  const decide = (code: string) => {
    shop.write({ 'changing.py': code });
    return shop.check('terminal', { command: 'python changing.py' }).decision;
  };
  expect([decide('open("a.md")'), decide('open(".env")')]).toEqual(['allow', 'deny']);
});

test('deep brackets hide nothing', () => {
  const code = `${'f('.repeat(5000)}open('.env')${')'.repeat(5000)}`;
  expect(shop.check('execute_code', { code }).rule).toBe('env-files');
});

test('npx runs a program that the project has', () => {
  shop.write({ 'node_modules/.bin/own-tool': '#!/usr/bin/env node\n' });
  expect(shop.check('terminal', { command: 'cd src && npx own-tool' }).decision).toBe('allow');
});
