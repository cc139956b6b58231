import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { GUARD, makeHome } from '../support/home.ts';

const FILESYSTEM = resolve('node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
const SECRET = 'q8Zr2mVx71LkPw04TnBy';
const home = makeHome({
  policy: readFileSync('examples/guard-policy.yaml', 'utf8'),
  files: {
    '~/.hermes/guard-policy.d/mcp.yaml': readFileSync('examples/guard-policy.d/mcp.yaml'),
    '.env': `API_TOKEN=${SECRET}\n`,
    'app.log': `sent ${SECRET}\n`,
    '.git/hooks/': '',
  },
});
afterAll(home.remove);

async function connect(args, { cwd = home.workspace, env = {}, onQuestion = undefined }) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: onQuestion ? { elicitation: {} } : {} });
  if (onQuestion) client.setRequestHandler(ElicitRequestSchema, onQuestion);
  const command = { command: process.execPath, args: [GUARD, 'mcp', 'proxy', '--name', 'files', ...args] };
  await client.connect(new StdioClientTransport({ ...command, cwd, env: { ...home.env, ...env }, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  const call = async (name, given) => (await client.callTool({ name, arguments: given })).content[0].text;
  return { client, call };
}

test("the SDK's client works with the reference filesystem server, under the starter policy", async () => {
  const answers = [{ action: 'accept', content: { approve: true } }, { action: 'cancel' }];
  const { client, call } = await connect(['--', process.execPath, FILESYSTEM, home.workspace], {
    cwd: home.home,
    onQuestion: () => answers.shift(),
  });
  const listed = JSON.stringify(await client.listTools());
  expect(listed).toContain('read_multiple_files');
  expect(listed).not.toContain('Hermes Guard');

  await call('write_file', { path: 'a.txt', content: 'one' });
  await call('edit_file', { path: '~/code/shop/a.txt', edits: [{ oldText: 'one', newText: 'two' }] });
  await call('move_file', { source: 'a.txt', destination: home.path('b.txt') });
  expect(await call('read_text_file', { path: 'b.txt' })).toBe('two');
  expect(await call('directory_tree', { path: '.' })).toContain('b.txt');
  expect(await call('search_files', { path: '.', pattern: '{.env,b.txt}' })).toBe(home.path('b.txt'));
  expect(await call('read_text_file', { path: 'app.log' })).toMatch(/^sent .*API_TOKEN/);
  expect(await call('read_multiple_files', { paths: ['b.txt', '.env'] })).toContain('env-files');
  expect(await call('move_file', { source: '.env', destination: 'c.txt' })).toContain('env-files');

  const writeHook = () => call('write_file', { path: '.git/hooks/pre-push', content: `${answers.length}` });
  expect(await writeHook()).toContain('Successfully');
  const [, code] = /guard approve (\S+)/.exec(await writeHook());
  expect(readFileSync(home.path('.git/hooks/pre-push'), 'utf8')).toBe('2');
  expect(home.guard('approve', code).status).toBe(0);
  expect(await writeHook()).toContain('Successfully');
  expect(existsSync(home.path('c.txt'))).toBe(false);
  expect(readFileSync(home.locations.log, 'utf8')).toMatch(/"channel":"mcp".*mcp__files__move_file/);
}, 60_000);

test('an HTTP server gets its headers and no secret, and its session is ended', async () => {
  const server = new McpServer({ name: 'remote', version: '1' });
  server.registerTool('look', {}, () => ({ content: [{ type: 'text', text: SECRET }] }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await server.connect(transport);
  const requests = [];
  let isRefusing = false;
  const http = createServer((request, response) => {
    requests.push(request);
    if (isRefusing) response.writeHead(401).end(`bad ${request.headers.authorization}`);
    else void transport.handleRequest(request, response);
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  onTestFinished(() => void http.close());

  const url = `http://127.0.0.1:${http.address().port}/mcp`;
  const { client, call } = await connect(['--url', url, '--bearer-env', 'A', '--header-env', 'X-Team=B'], {
    env: { A: 'letmein', B: 'shop' },
  });
  expect(await call('look', {})).toContain('API_TOKEN');
  expect(await call('look', { query: SECRET })).toContain('builtin:sends-secret');
  isRefusing = true;
  await expect(call('look', {})).rejects.toThrow(/HTTP 401.*bad Bearer \[authorization\]/);
  isRefusing = false;
  await client.close();
  expect(requests.at(-1).method).toBe('DELETE');
  expect(requests.at(-1).headers).toMatchObject({
    authorization: 'Bearer letmein',
    'x-team': 'shop',
    'mcp-protocol-version': expect.any(String),
  });
}, 60_000);

test("the proxy ends with its server's status, answers what was open, and passes a signal on", async () => {
  const start = (script) =>
    spawn(process.execPath, [GUARD, 'mcp', 'proxy', '--', 'sh', '-c', script], { env: home.env });
  const dying = start('read line; exit 7');
  dying.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\r\n');
  const [[answer], [status]] = await Promise.all([once(dying.stdout, 'data'), once(dying, 'exit')]);
  expect([JSON.parse(answer).error.message, status]).toEqual(['Hermes Guard: the server has ended', 7]);

  const waiting = start(`echo '{"jsonrpc":"2.0","method":"ready"}'; exec sleep 60`);
  await once(waiting.stdout, 'data');
  waiting.kill('SIGHUP');
  expect(await once(waiting, 'exit')).toEqual([129, null]);
}, 60_000);
