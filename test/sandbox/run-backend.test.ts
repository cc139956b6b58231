// The real bubblewrap, on regions given by hand. Every socket, process and terminal here is the test's own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type ListenOptions } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { canonicalise } from '../../src/core/paths.ts';
import { findBackend } from '../../src/sandbox/backend/find.ts';
import { LANDLOCK } from '../../src/sandbox/backend/stages.ts';
import { wrap } from '../../src/sandbox/backend/wrap.ts';
import type { Confined, Reach } from '../../src/sandbox/plan/confinement.ts';

const backend = findBackend();
if (backend.name !== 'bubblewrap') throw new Error('these tests need bubblewrap');

const NOBODY = 65534;
const SETUPS = [
  { name: 'as this user', uid: undefined, landlock: backend.landlock },
  { name: 'without Landlock', uid: undefined, landlock: -1 },
  ...(backend.landlock > LANDLOCK.scopes
    ? [{ name: 'with Landlock 6', uid: undefined, landlock: LANDLOCK.scopes }]
    : []),
  ...(process.getuid?.() === 0 ? [{ name: 'as an ordinary user', uid: NOBODY, landlock: backend.landlock }] : []),
];
const CONNECT = `perl -MIO::Socket::UNIX -e '$ARGV[0] =~ s/^@/\\0/; exit !IO::Socket::UNIX->new(Peer => $ARGV[0])'`;

describe.each(SETUPS)('$name', ({ uid, landlock }) => {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'guard-backend-')));
  const at = (name: string) => join(top, name);
  const own = (path: string) => uid && chownSync(path, uid, uid);
  afterAll(() => rmSync(top, { recursive: true }));
  for (const name of ['.', 'work', 'work/vault', 'home', 'home/open', 'scratch']) {
    mkdirSync(at(name), { recursive: true });
    own(at(name));
  }
  for (const name of ['work/.env', 'work/vault/key', 'work/LICENSE', 'home/diary', 'home/open/notes', 'scratch/old']) {
    writeFileSync(at(name), 'kept\n');
    own(at(name));
  }
  const reaches: Record<string, Reach> = {
    'work/': 'writable',
    'work/.env': 'hidden',
    'work/vault/': 'hidden',
    'work/LICENSE': 'read-only',
    'home/': 'hidden',
    'home/open/': 'read-only',
    'scratch/': 'scratch',
  };
  const regions = Object.entries(reaches).map(([name, reach]) => {
    return { path: canonicalise(at(name)), isFolder: name.endsWith('/'), reach, rule: 'test' };
  });
  const words = (line: string, more: Partial<Confined> = {}) => {
    const usual = { regions, withheld: ['API_TOKEN'], variables: { CACHE: 'a b' }, network: true, sockets: [] };
    return [...wrap({ type: 'confined', ...usual, ...more }, { ...backend, landlock }), 'bash', '-c', line];
  };
  const options = { cwd: at('work'), uid, gid: uid, env: { PATH: '/usr/bin:/bin', HOME: top, API_TOKEN: 'made-up' } };
  const exec = ([program = '', ...args]: string[], more = {}) =>
    spawnSync(program, args, { ...options, encoding: 'utf8', timeout: 10_000, ...more });
  const run = (line: string, more: Partial<Confined> = {}) => exec(words(line, more));
  const listen = async (where: ListenOptions) => {
    const server = createServer((socket) => socket.destroy()).listen(where);
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    if (where.path?.startsWith('/')) own(where.path);
    return server;
  };

  test.each([
    'cat .env',
    'cat vault/key',
    'cat ../home/diary',
    'cat ../scratch/old',
    'echo x > .env',
    'echo x > LICENSE',
    'touch ../outside',
    'chmod 700 vault',
    'touch ../home/new',
    'rm .env',
    'mv vault moved',
    'ln LICENSE linked',
    'umount .env',
    'test -w /proc/sys/kernel/core_pattern',
    'grep -s made-up /proc/[0-9]*/environ',
    'grep "^CapEff:.*[1-9a-f]$" /proc/self/status',
    `test -e /proc/${process.pid}`,
  ])('%s fails', (line) => {
    expect(run(`echo started; ${line}`)).toMatchObject({ stdout: 'started\n', status: expect.toSatisfy((n) => n > 0) });
  });

  test.each([
    ['cat LICENSE ../home/open/notes', 'kept\nkept\n'],
    ['mkdir -p a b; echo x > a/f; ln a/f b/f; cat b/f', 'x\n'],
    ['echo x > ../scratch/f; cat ../scratch/f', 'x\n'],
    ['echo "$CACHE,$API_TOKEN,$PERL_BADLANG"', 'a b,,\n'],
    ['yes | head -1; echo "${PIPESTATUS[0]}"; trap -p', 'y\n141\n'],
    ['ls /proc/self/fd', '0\n1\n2\n3\n'],
    ['timeout 0.05 sleep 5; echo $?', '124\n'],
    [
      `perl -MIO::Socket::UNIX -e '$s = IO::Socket::UNIX->new(Local => "../scratch/s", Listen => 1); print !!IO::Socket::UNIX->new(Peer => "../scratch/s")'`,
      '1',
    ],
  ])('%s works', (line, stdout) => {
    expect(run(line)).toMatchObject({ stdout, stderr: '', status: 0 });
  });

  test('input and the exit status pass through', () => {
    expect(exec(words('cat; exit 7'), { input: 'in' })).toMatchObject({ stdout: 'in', status: 7 });
  });

  test('a hidden working folder is an error, not another folder', () => {
    expect(exec(words('pwd'), { cwd: at('work/vault') })).toMatchObject({
      stdout: '',
      stderr: expect.stringMatching(/^bwrap: .*vault/),
      status: 1,
    });
  });

  test('a background job outlives the command', async () => {
    run('(until [ -e go ]; do ((SECONDS < 5)) || exit; sleep 0.02; done; echo done > job) &> /dev/null &');
    writeFileSync(at('work/go'), '');
    await expect.poll(() => readFileSync(at('work/job'), 'utf8'), { timeout: 30_000 }).toBe('done\n');
  });

  test("the command handles its group's signal, and its status comes back", async () => {
    const [program = '', ...args] = words('trap "exit 9" TERM; sleep 5 & echo ready; wait');
    const child = spawn(program, args, { ...options, detached: true });
    await once(child.stdout, 'data');
    process.kill(-Number(child.pid), 'SIGTERM');
    expect(await once(child, 'exit')).toEqual([9, null]);
  });

  test('an inherited descriptor is closed', () => {
    const secret = openSync(at('work/.env'), 'r');
    onTestFinished(() => closeSync(secret));
    const stdio = ['pipe', 'pipe', 'pipe', secret];
    expect(exec(words('cat <&3 || cat /proc/1/fd/3'), { stdio })).toMatchObject({ stdout: '', status: 1 });
  });

  test('a terminal works, but cannot be typed into', () => {
    const line = `tty > /dev/null && test -t 1 -a -t 2 && echo tty > /dev/tty; perl -e '$key = "x"; ioctl(STDIN, 0x5412, $key) or print $!'`;
    const { stdout } = exec(['python3', '-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...words(line)]);
    expect(stdout).toBe('tty\r\nOperation not permitted');
  });

  test('a socket outside is out of reach, unless approved', async () => {
    for (const path of [at('agent.sock'), at('home/agent.sock')]) {
      await listen({ path });
      expect(run(`${CONNECT} ${path}`).status).toBe(1);
      expect(run(`${CONNECT} ${path}`, { sockets: [path] }).status).toBe(0);
    }
  });

  test.each([0o700, 0o111])(
    "a socket in another user's folder of mode %d is no obstacle, and no way out",
    async (mode) => {
      const folder = at(`private-${mode}`);
      mkdirSync(folder);
      await listen({ path: `${folder}/s` });
      if (process.getuid?.() === 0) chownSync(folder, NOBODY - 1, NOBODY - 1);
      chmodSync(`${folder}/s`, 0o777);
      chmodSync(folder, mode);
      onTestFinished(() => chmodSync(folder, 0o700));
      expect(run(`${CONNECT} ${folder}/s; echo $?`)).toMatchObject({ stdout: '1\n', stderr: '' });
    },
  );

  test('an abstract socket is out of reach, given Landlock or no network', async () => {
    const name = `guard-test${top}`.padEnd(107, '-');
    await listen({ path: `\0${name}` });
    expect(exec(['sh', '-c', `${CONNECT} @${name}`]).status).toBe(0);
    expect(run(`${CONNECT} @${name}`, { network: false }).status).toBe(1);
    expect(run(`${CONNECT} @${name}`).status).toBe(landlock >= LANDLOCK.scopes ? 1 : 0);
  });

  test("the socket that Hermes makes for a script's tool calls is in reach", async () => {
    const [path, command] = [at('rpc.sock'), words(`${CONNECT} "$HERMES_RPC_SOCKET"`)];
    await listen({ path });
    expect(exec(command, { env: { ...options.env, HERMES_RPC_SOCKET: path } }).status).toBe(0);
  });

  test('the network is on or off', async () => {
    const { port } = Object((await listen({ host: '127.0.0.1', port: 0 })).address());
    const statuses = [true, false].map((network) => run(`: < /dev/tcp/127.0.0.1/${port}`, { network }).status);
    expect(statuses).toEqual([0, 1]);
  });
});
