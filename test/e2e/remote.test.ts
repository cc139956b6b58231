import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hermesVenv, IS_EARLIER_HERMES } from '../support/hermes-venv.ts';

/** Asks real Hermes where calls would run. No backend is started. */
function places(env: Record<string, string>, tools: string[]) {
  const home = mkdtempSync(join(tmpdir(), 'guard-remote-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const code = `import json, sys
from plugin.folders import place_of
print(json.dumps([place_of(tool, {}, "task") for tool in sys.argv[1:]]))`;
  const options = { cwd: '/', env: { HOME: home, PYTHONPATH: resolve('src/adapter/hermes'), ...env } };
  return JSON.parse(execFileSync(join(hermesVenv(), 'bin/python'), ['-c', code, ...tools], options).toString());
}

test("a container's tools are remote, and tools that run inside Hermes are not", () => {
  const env = { TERMINAL_ENV: 'docker', TERMINAL_CWD: '/workspace' };
  expect(places(env, ['terminal', 'read_file', 'mcp__files__read'])).toEqual([
    { remote: true, cwd: '/workspace', otherCwds: [] },
    { remote: true, cwd: '/workspace', otherCwds: [] },
    { remote: false, cwd: '/', otherCwds: [] },
  ]);
});

test.skipIf(IS_EARLIER_HERMES)('over ssh the folder is unknown until a command has reported it', () => {
  expect(places({ TERMINAL_ENV: 'ssh' }, ['terminal'])).toEqual([{ remote: true }]);
});
