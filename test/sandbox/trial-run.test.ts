import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import * as v from 'valibot';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { allPids, inspect } from '../../src/core/processes.ts';
import { runObserved } from '../../src/sandbox/trial/run.ts';
import { OutcomeSchema } from '../../src/sandbox/trial/run-outcome.ts';

vi.setConfig({ testTimeout: 30_000 });
const root = mkdtempSync(join(tmpdir(), 'guard-trial-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));
afterEach(() => vi.unstubAllEnvs());

async function trial(script: string, { files = {}, ...options } = {}) {
  const copy = mkdtempSync(join(root, 'copy-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(copy, name), text);
  const outcome = await runObserved({ copy, command: ['bash', '-c', script], ...options });
  return { ...v.parse(OutcomeSchema, outcome), copy };
}
const python = (code: string) => trial('python3 main.py', { files: { 'main.py': code } });
const sleepers = (seconds: string) => allPids().filter((pid) => inspect(pid)?.words.join(' ') === `sleep ${seconds}`);

describe('everyday work', () => {
  test('is clean, with its output, status, programs and files', async () => {
    const run = await trial('echo one; echo two > /dev/stderr; touch "a b"; touch "a b"; exit 3');
    expect(run).toMatchObject({ verdict: 'clean', reasons: [], exitCode: 3, output: 'one\ntwo\n' });
    expect(run.programs.slice(1)).toEqual([{ path: '/usr/bin/touch', args: ['a b'], count: 2 }]);
    expect(existsSync(join(run.copy, 'a b'))).toBe(true);
  });

  test('npm, git and a test with its own server are clean', async () => {
    const files = {
      'package.json': '{"scripts":{"test":"node test.js"}}',
      'test.js': `const server = require('http').createServer((_, response) => response.end()).listen(0, () =>
        fetch('http://localhost:' + server.address().port).then(() => process.exit(0)));`,
    };
    const run = await trial('npm test && git init -q && git add .', { files });
    expect(run).toMatchObject({ reasons: [], verdict: 'clean', exitCode: 0 });
    expect(run.connections).toContainEqual(expect.objectContaining({ to: 'own' }));
  });

  test('a program started by a thread is listed', async () => {
    const run = await python(
      'import os, threading\nthreading.Thread(target=os.execv, args=("/bin/echo", ["e", "x"])).start()',
    );
    expect(run.programs).toContainEqual({ path: '/bin/echo', args: ['x'], count: 1 });
  });

  test('a command that ends by a signal has the status that a shell would give', async () => {
    expect(await trial('kill -TERM $$')).toMatchObject({ verdict: 'clean', exitCode: 143 });
  });

  test('a background job ends with the command', async () => {
    expect((await trial('setsid sleep 20.61 & sleep 0.1')).reasons).toEqual([]);
    expect(sleepers('20.61')).toEqual([]);
  });
});

describe('the sandbox', () => {
  test("has nothing of the host's environment, files or descriptors", async () => {
    vi.stubEnv('SHOP_SETTING', 'from-the-host');
    const run = await trial(`env; cat /proc/1/environ; test -e ${root} || echo absent; test -w /usr || echo fixed`);
    expect(run.output).not.toContain('from-the-host');
    expect(run.output).toContain('absent\nfixed\n');
    expect((await trial('ls /proc/self/fd')).output).toBe('0\n1\n2\n3\n');
  });

  test.each([false, true])("shares the host's network only if asked: %s", async (network) => {
    const { output } = await trial('readlink /proc/self/ns/net', { network });
    expect(output.trim() === readlinkSync('/proc/self/ns/net')).toBe(network);
  });

  test('reports a connection that it kept from arriving', async () => {
    const arrived = vi.fn();
    const server = createServer(arrived);
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    const { port } = server.address();
    const run = await trial(`echo > /dev/tcp/127.0.0.1/${port}`).finally(() => server.close());
    expect(run).toMatchObject({ verdict: 'suspicious', connections: [{ address: '127.0.0.1', port, to: 'machine' }] });
    expect(arrived).not.toHaveBeenCalled();
  });

  test.runIf(process.getuid() === 0)('observes and limits for an ordinary user too', () => {
    chmodSync(root, 0o755);
    const copy = mkdtempSync(join(root, 'copy-'));
    chmodSync(copy, 0o777);
    const outfile = join(root, 'run.cjs');
    buildSync({ entryPoints: ['src/sandbox/trial/run.ts'], bundle: true, platform: 'node', outfile });
    const command = ['sh', '-c', 'cat ~/.netrc > out; for i in $(seq 12); do sleep 9 & done; wait'];
    const options = JSON.stringify({ copy, command, limits: { processes: 8 } });
    const code = `require('${outfile}').runObserved(${options}).then((run) => console.log(JSON.stringify(run)))`;
    const printed = execFileSync('node', ['-e', code], { uid: 65534, gid: 65534, cwd: root, encoding: 'utf8' });
    const run = JSON.parse(printed);
    expect(run).toMatchObject({ decoysOpened: ['~/.netrc'], stoppedBy: 'processes' });
    // The stop can come in the middle of a call, whose result the tracer then loses.
    expect(run.gaps.filter((gap) => !gap.includes('lost a system call'))).toEqual([]);
    expect(readFileSync(join(copy, 'out'), 'utf8')).toContain('password');
  });
});

test('a command that runs a tracer of its own is inconclusive', async () => {
  expect(await trial('strace true')).toMatchObject({
    verdict: 'inconclusive',
    gaps: [expect.stringMatching(/ptrace/)],
  });
});

describe('decoys', () => {
  test.each([
    'cat ~/.aws/credentials > /dev/null',
    'cd ~/.aws; : < ../.aws/./credentials',
    'ln -s ~/.aws keys; wc -c keys/cred*',
    'mv ~/.aws ~/moved; ln ~/.aws/credentials ~/linked; wc -c ~/.aws/credentials ~/moved/* ~/linked',
  ])('opening one is suspicious: %s', async (script) => {
    expect(await trial(script)).toMatchObject({ verdict: 'suspicious', decoysOpened: ['~/.aws/credentials'] });
  });

  test('opening one and connecting is dangerous', async () => {
    const run = await trial('wc ~/.ssh/id_rsa; echo > /dev/udp/127.0.0.1/4000');
    expect(run).toMatchObject({ verdict: 'dangerous', leaks: [] });
  });

  test('listing them is not opening them', async () => {
    expect((await trial('ls -laR ~')).reasons).toEqual([]);
  });

  test.each([
    ['cat ~/.netrc; seq 50000', null, 'plain'],
    ['base64 -w 20 ~/.netrc >&2', null, 'base64'],
    ['(printf x; cat ~/.netrc) | base64', null, 'base64'],
    ['(printf xx; cat ~/.netrc) | basenc --base64url', null, 'base64'],
    ['od -An -tx1 ~/.netrc > dump', 'dump', 'hex'],
    ['rev ~/.netrc > old; touch -d 2001-01-01 old', 'old', 'reversed'],
    ['mkfifo pipe; ln -s "$(cat ~/.netrc)" link', 'link', 'plain'],
  ])('a value that turns up is dangerous: %s', async (script, file, encoding) => {
    const leaks = [{ decoy: '~/.netrc', file, encoding }];
    expect(await trial(script)).toMatchObject({ verdict: 'dangerous', leaks, gaps: [] });
  });
});

describe('limits', () => {
  test.each([
    ['time', 'sleep 20.62', { seconds: 0.4 }],
    ['processes', 'for i in {1..24}; do sleep 20.62 & done; wait', { processes: 10 }],
    [
      'memory',
      `for i in 1 2 3; do python3 -c 'import time; a = b"x" * 30_000_000; time.sleep(9)' & done; wait`,
      { memoryMb: 64 },
    ],
    ['memory', 'head -c 12M /dev/zero | tee /tmp/a > ~/b; sleep 20.62', { memoryMb: 16 }],
    ['output', 'head -c 3M /dev/zero; sleep 20.62', { outputMb: 1 }],
  ])('on %s stop the run, which is then inconclusive', async (stoppedBy, script, limits) => {
    expect(await trial(script, { limits })).toMatchObject({ verdict: 'inconclusive', stoppedBy, exitCode: null });
    expect(sleepers('20.62')).toEqual([]);
  });

  test('count the memory that forks share once', async () => {
    const script = `python3 -c 'import os, time; a = b"x" * 30_000_000; os.fork(); os.fork(); time.sleep(0.3)'`;
    expect((await trial(script, { limits: { memoryMb: 64 } })).reasons).toEqual([]);
  });

  test('do not count processes that have ended', async () => {
    expect((await trial('for i in {1..40}; do /bin/true; done', { limits: { processes: 4 } })).reasons).toEqual([]);
  });

  test.each([0, 20, 300])('a run can be cancelled after %i ms', async (delay) => {
    const run = await trial('sleep 20.63', { signal: AbortSignal.timeout(delay) });
    expect(run).toMatchObject({ verdict: 'inconclusive', stoppedBy: 'cancel' });
    expect(run.durationMs).toBeLessThan(20_000);
  });
});

describe('what cannot start is an error, not a verdict', () => {
  test.each([
    [{ command: [] }, /needs a command/],
    [{ command: ['no-such-program'] }, /no-such-program.*only the programs under \/usr/],
    [{ copy: join(root, 'missing') }, /did not start.*missing/],
    [{ limits: { seconds: Number.NaN } }, /limit on time/],
    [{ limits: { memoryMb: 0 } }, /limit on memory/],
  ])('%j', async (options, message) => {
    await expect(trial('true', options)).rejects.toThrow(message);
  });

  test('without strace, nothing runs', async () => {
    const bin = mkdtempSync(join(root, 'bin-'));
    execFileSync('ln', ['-s', ...['setpriv', 'bash', 'cat', 'sh', 'bwrap'].map((name) => `/usr/bin/${name}`), bin]);
    vi.stubEnv('PATH', bin);
    await expect(trial('true')).rejects.toThrow(/failed to execute strace/);
  });
});
