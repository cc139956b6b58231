import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { codeIn, connect, YES } from '../adapter/mcp/serve-client.ts';
import { setUpHermes } from '../support/hermes.ts';
import { mcpExtra } from '../support/hermes-mcp.ts';
import { GUARD, makeHome } from '../support/home.ts';

const onLinux = test.runIf(process.platform === 'linux');

onLinux('Hermes observes and tries unasked, and acts once after guard approve', async () => {
  const server = { command: process.execPath, args: [GUARD, 'mcp', 'serve', '--channel', 'cli'] };
  const hermes = await setUpHermes({ 'a.txt': 'old\n' }, `mcp_servers: ${JSON.stringify({ guard: server })}\n`);
  onTestFinished(hermes.close);
  const tool = (name: string, args = {}, before = undefined) => ({ tool: `mcp__guard__${name}`, args, before });
  const [path, trial] = [join(hermes.workspace, 'a.txt'), { id: '' }];
  const [status, decisions, tried, asked, promoted, quarantined] = await hermes.run(
    [
      tool('system_status'),
      tool('recent_decisions'),
      tool('run_trial', { code: 'echo new > a.txt', folder: hermes.workspace }),
      tool('promote_trial', trial, (results) => {
        trial.id = /id\\*":\\*"(\w{8})/.exec(results[2])?.[1];
      }),
      tool('promote_trial', trial, (results) => {
        expect(readFileSync(path, 'utf8')).toBe('old\n');
        expect(hermes.shell(`guard approve ${codeIn(results[3])}`)).toContain('Approved');
      }),
      tool('quarantine_file', { path }),
    ],
    { env: { PYTHONPATH: mcpExtra(hermes.venv) } },
  );
  expect(status).toContain('memory');
  expect(decisions).toContain('mcp__guard__system_status');
  expect(tried).toContain('+new');
  expect(asked).toContain('change a.txt');
  expect(promoted).toContain('Applied');
  expect(quarantined).toContain('guard approve');
  expect(readFileSync(path, 'utf8')).toBe('new\n');
  const stops = hermes.decisions().filter(({ decision }) => decision !== 'allow');
  expect(stops.map(({ rule }) => rule)).toEqual(['builtin:control', 'builtin:control']);
});

onLinux('in namespaces of its own, the command suspends, closes and blocks, and asks each time', async () => {
  const home = makeHome({ policy: 'version: 1\n' });
  onTestFinished(home.remove);
  const listener = `import socket, time; s = socket.create_server(("127.0.0.1", 8123)); open("ready", "w"); time.sleep(99)`;
  const init = `ip link set lo up; python3 -c '${listener}' >/dev/null &
    until [ -e ready ]; do sleep 0.02; done; "$0" "$1" mcp serve && nft list ruleset > rules`;
  const transport = new StdioClientTransport({
    command: 'unshare',
    args: ['-rnpf', '--mount-proc', '--kill-child', 'bash', '-c', init, process.execPath, GUARD],
    cwd: home.workspace,
    stderr: 'ignore',
    env: { ...home.env, PATH: `${home.env.PATH}:/usr/sbin:/sbin` },
  });
  const questions = [];
  const { client, use, stopped } = await connect(transport, (question) => questions.push(question) && YES);
  onTestFinished(() => client.close());

  const [{ pid }] = (await use('who_listens', { port: 8123 })).listeners[0].processes;
  expect((await use('list_processes', { name: 'python' })).processes).toMatchObject([{ pid }]);
  expect((await use('list_connections', { pid })).total).toBe(1);
  expect(await stopped('kill_process', { pid: 1 })).toContain('refused');
  expect(await stopped('block_address', { address: '10.0.0.1' })).toContain('refused');
  expect((await use('suspend_process', { pid })).undo).toContain('guard undo');
  expect((await use('close_port', { port: 8123 })).done).toContain('Nothing listens');
  await use('block_address', { address: '203.0.113.7' });
  expect(questions).toHaveLength(3);
  await client.close();
  expect(existsSync(home.path('rules')) && readFileSync(home.path('rules'), 'utf8')).toContain('203.0.113.7');
});
