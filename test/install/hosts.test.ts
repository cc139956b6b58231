import { chmodSync, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entriesIn, partsIn, withEntries, withoutEntries } from '../../src/adapter/dispatch/install/entries.ts';
import { SETUPS } from '../../src/adapter/dispatch/install/setups.ts';
import { HOOK_EVENTS } from '../../src/adapter/hooks/events.ts';
import { SettingsFile, settingsIn } from '../../src/adapter/hooks/install/settings-file.ts';
import { HOSTS } from '../../src/core/guarded-hosts.ts';
import { homeForTest } from '../support/decide.ts';

const commandFor = (host) => `/usr/bin/node '/my apps/dist/guard.js' hook ${host}`;
const install = (text, host = 'claude') => withEntries(text, host, commandFor(host));
const OTHER = { type: 'command', command: 'my-guard hook claude' };
const withHandlers = (...hooks) => JSON.stringify({ hooks: { PreToolUse: [{ hooks }] } });

test.each([
  '{}\n',
  '{\n}',
  '{"model":"opus","big":12345678901234567890}',
  '{\r\n\t"a": [1,2],\r\n\t"hooks": {}\r\n}\r\n',
  '// mine\n{\n  "a": 1, // why\n}\n',
  '{ // nothing yet\n}',
  '{\n  "hooks": {\n    "PreToolUse": [ /* none */ ],\n    "Stop": []\n  } // end\n}',
  withHandlers(OTHER, { type: 'command', command: 'lint && guard hook claude' }),
])('installing is idempotent, and uninstalling gives back %j', (text) => {
  for (const host of HOSTS) {
    const installed = install(text, host);
    expect(entriesIn(installed, host)).toHaveLength(HOOK_EVENTS[host].length);
    expect(install(installed, host)).toBe(installed);
    expect(withoutEntries(installed, host, partsIn(text, host))).toBe(text);
    if (text.includes('\r')) expect(installed).not.toMatch(/[^\r]\n/);
  }
});

test('any settings come back as they were', () => {
  const hooks = fc.dictionary(
    fc.constantFrom('PreToolUse', 'Stop', 'preToolUse'),
    fc.array(fc.jsonValue({ maxDepth: 1 })),
  );
  const settings = fc.record({ a: fc.jsonValue({ maxDepth: 2 }), hooks, z: fc.string() }, { requiredKeys: [] });
  const comesBack = fc.property(
    settings,
    fc.constantFrom(0, 2, '\t'),
    fc.constantFrom(...HOSTS),
    (value, indent, host) => {
      const text = JSON.stringify(value, null, indent);
      expect(withoutEntries(install(text, host), host, partsIn(text, host))).toBe(text);
    },
  );
  fc.assert(comesBack, { seed: 8, numRuns: 25 });
});

test('a stale entry is mended in its place, and a second one goes', () => {
  const stale = ['/old/node /old/guard.js hook claude', 'guard hook claude'].map((command) => ({ command }));
  const installed = install(withHandlers(stale[0], OTHER, stale[1]));
  expect(settingsIn(installed).hooks.PreToolUse).toEqual([
    { hooks: [{ type: 'command', command: commandFor('claude'), timeout: 60, onFailure: 'block' }, OTHER] },
  ]);
  expect(settingsIn(withoutEntries(installed, 'claude', []))).toEqual(JSON.parse(withHandlers(OTHER)));
});

test('an entry for some tools only is replaced by one for all', () => {
  const narrow = { matcher: 'Bash', hooks: [{ command: commandFor('claude') }] };
  const { PreToolUse } = settingsIn(install(JSON.stringify({ hooks: { PreToolUse: [narrow] } }))).hooks;
  expect(PreToolUse).toEqual([{ hooks: [expect.objectContaining({ onFailure: 'block' })] }]);
});

test.each([
  ['{\n"a": 1\n"b": 2}', /s\.json:3: this is not valid JSON \(comma expected\)/],
  ['[]', /one JSON object/],
  ['{"hooks": {}, "hooks": {}}', /"hooks" stands twice/],
  ['{"hooks": []}', /"hooks" must be an object/],
  ['{"hooks": {"PreToolUse": {}}}', /must be a list/],
  [Buffer.from('\uFEFF{}', 'utf16le'), /UTF-8/],
])('%s is refused', (content, message) => {
  const home = homeForTest({ files: { 's.json': content } });
  expect(() => install(new SettingsFile(home.path('s.json')).text)).toThrow(message);
});

test.each([
  ['claude', { '.claude/settings.local.json': '{"disableAllHooks":true}' }, /disableAllHooks.*settings\.local/],
  ['claude', { '~/own/settings.json': '{"env":{"CLAUDE_CODE_SIMPLE":"1"}}' }, /CLAUDE_CODE_SIMPLE/],
  ['codex', { '~/own/config.toml': '[features]\nhooks = false' }, /features\.hooks = false/],
  ['codex', { '~/own/hooks.json': '{} // mine' }, /comments/],
  ['cursor', { '~/own/hooks.json': '{"version":2}' }, /version 1/],
])('what keeps the hooks of %s from running is found: %j', (host, files, message) => {
  const home = homeForTest({ files });
  const file = new SettingsFile(home.path(`~/own/${SETUPS[host].file}`));
  const findings = SETUPS[host].obstacles({ file, entries: [], projects: [home.workspace] });
  expect(findings).toContainEqual(expect.objectContaining({ ok: false, message: expect.stringMatching(message) }));
});

test('Claude Code: a linked file in a moved folder is edited, proven, protected and given back', () => {
  const original = '\uFEFF{\r\n  "model": "opus"\r\n}\r\n';
  const home = homeForTest({
    files: { '~/dots/c.json': original },
    links: { "~/it's/settings.json": '~/dots/c.json' },
  });
  const real = home.path('~/dots/c.json');
  chmodSync(real, 0o640);
  Object.assign(home.env, { CLAUDE_CONFIG_DIR: home.path("~/it's"), PATH: '/nowhere' });
  const rule = () => home.check('write_file', { path: real, content: '' }).rule;

  expect(home.guard('install', '--host', 'Claude', '--policy-path', home.path('~/my policy.yaml')).status).toBe(0);
  expect(existsSync(home.locations.plugin)).toBe(false);
  expect(rule()).toBe('builtin:host-settings');
  expect(home.guard('doctor', '--host', 'claude')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('my policy'),
  });

  expect(home.guard('uninstall', '--host', 'claude').status).toBe(0);
  expect(readFileSync(real, 'utf8')).toBe(original);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect(lstatSync(home.path("~/it's/settings.json")).isSymbolicLink()).toBe(true);
  expect(rule()).not.toBe('builtin:host-settings');
});

test('Codex: doctor waits for trust, and finds a command that is gone', () => {
  const home = homeForTest();
  const file = home.path('~/.codex/hooks.json');
  expect(home.guard('install', '--host', 'codex').stdout).toContain('/hooks');
  expect(home.guard('doctor', '--host', 'codex').status).toBe(2);

  const keys = HOOK_EVENTS.codex.map(({ name }) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase());
  home.write({
    '~/.codex/config.toml': keys.map((key) => `[hooks.state."${file}:${key}:0:0"]\ntrusted_hash = "x"\n`).join(''),
    [file]: readFileSync(file, 'utf8').replaceAll('/guard.js', '/gone/guard.js'),
  });
  const { status, host } = JSON.parse(home.guard('doctor', '--host', 'codex', '--json').stdout);
  expect([status, host.findings.filter(({ ok }) => !ok).map(({ check }) => check)]).toEqual(['faulty', ['proof']]);
});

test('Cursor, by its documented contract: a file that Guard made is proven and removed', () => {
  const home = homeForTest();
  for (const command of ['install', 'doctor', 'uninstall'])
    expect(home.guard(command, '--host', 'cursor').status).toBe(0);
  expect(existsSync(home.path('~/.cursor/hooks.json'))).toBe(false);
});
