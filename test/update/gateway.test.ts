import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { inspect } from '../../src/core/processes.ts';
import {
  findGateways,
  Gateway,
  refuseInsideGateway,
  refuseOtherHolders,
  startGateways,
  stopGateways,
} from '../../src/update/gateway/index.ts';
import { gatewayProcess } from '../../src/update/gateway/runtime-files.ts';
import { temporaryFolder, writeFiles } from './support/files.ts';
import { gatewayFiles, reportIn, serviceManagers, startByHand } from './support/gateway.ts';
import { pythonBinary } from './support/uv.ts';

const LAUNCHER = `#!${pythonBinary()} -IS\n${gatewayFiles()['gateway/run.py']}\nrun()\n`;
const PROFILES = ['default', 'work', 'idle'];
const onLinux = process.platform === 'linux';
let userHome: string;
let hermesRoot: string;

const homeOf = (profile = 'default') => (profile === 'default' ? hermesRoot : join(hermesRoot, 'profiles', profile));
const pidOf = (profile = 'default') => gatewayProcess(homeOf(profile))?.pid;
const setFate = (fate: string, profile = 'default') => writeFiles(homeOf(profile), { fate });
/** As the journal gives them back. */
const find = () => v.parse(v.array(Gateway), JSON.parse(JSON.stringify(findGateways({ hermesRoot, userHome }))));
const start = (gateways, options = {}) =>
  startGateways(gateways, { repoPath: userHome, python: join(userHome, 'bin/python'), settleMs: 0, ...options });
const byHand = (profile = 'default', env = {}) =>
  startByHand(join(userHome, 'bin/hermes'), homeOf(profile), { ...process.env, ...env }, join(userHome, 'bin'));

async function asService(profile: string, definition: string, ...command: string[]) {
  writeFiles(userHome, { [definition]: `Environment="HERMES_HOME=${homeOf(profile)}"\n` });
  execFileSync(join(userHome, 'bin', command[0]), command.slice(1));
  await vi.waitFor(() => expect(reportIn(homeOf(profile)).gateway_state).toBe('running'), { timeout: 20_000 });
}

const RUNNERS = {
  hand: byHand,
  systemd(profile = 'default') {
    const unit = profile === 'default' ? 'hermes-gateway.service' : `hermes-gateway-${profile}.service`;
    return asService(profile, `.config/systemd/user/${unit}`, 'systemctl', 'start', unit);
  },
  launchd(profile = 'default') {
    const plist = `Library/LaunchAgents/ai.hermes.gateway${profile === 'default' ? '' : `-${profile}`}.plist`;
    return asService(profile, plist, 'launchctl', 'bootstrap', plist);
  },
};

async function bystander(code: string, ...args: string[]) {
  const child = spawn(pythonBinary(), ['-c', `${code}\nprint(flush=True)\ninput()`, ...args]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  return child;
}

beforeEach(() => {
  userHome = temporaryFolder();
  hermesRoot = join(userHome, '.hermes');
  writeFiles(join(userHome, 'bin'), { ...serviceManagers(), hermes: LAUNCHER });
  for (const profile of PROFILES) setFate('lives', profile);
  vi.stubEnv('HOME', userHome);
  vi.stubEnv('PATH', `${userHome}/bin:${process.env.PATH}`);
  vi.stubEnv('_HERMES_GATEWAY', undefined);
  // Where the tests themselves run under systemd.
  vi.stubEnv('INVOCATION_ID', undefined);
});

afterEach(async () => {
  writeFiles(userHome, { refuse: null });
  const loose = PROFILES.map((profile) => ({ profile, home: homeOf(profile), runner: { kind: 'hand' } }));
  await stopGateways([...find(), ...loose], { graceMs: 0 });
  vi.unstubAllEnvs();
  rmSync(userHome, { recursive: true, force: true });
});

describe.each(Object.keys(RUNNERS))('run by %s', (kind) => {
  test('each running profile gets a new pid, a stopped one stays stopped, and both steps can be repeated', async () => {
    await RUNNERS[kind]('default');
    await RUNNERS[kind]('work');
    const before = [pidOf('default'), pidOf('work')];
    const gateways = find();
    expect(gateways).toMatchObject([
      { profile: 'default', runner: { kind }, was_up: true, platforms: ['telegram'] },
      { profile: 'work', runner: { kind } },
    ]);

    await stopGateways(gateways);
    await stopGateways(gateways);
    expect(before.map(inspect)).toEqual([undefined, undefined]);
    expect(find()).toEqual([]);

    await start(gateways, { reconnect: true });
    const after = PROFILES.map(pidOf);
    expect(after).toEqual([expect.any(Number), expect.any(Number), undefined]);
    await start(gateways);
    expect(PROFILES.map(pidOf)).toEqual(after);
  });

  test.each(['crashes', 'dies soon'])('a gateway that %s is a failure, and the old one can return', async (fate) => {
    await RUNNERS[kind]();
    const gateways = find();
    await stopGateways(gateways);
    setFate(fate);
    await expect(start(gateways, { settleMs: 20_000 })).rejects.toThrow(/"default" stopped after it was started. See/);

    await stopGateways(gateways);
    setFate('lives');
    await start(gateways);
    expect(reportIn(hermesRoot)).toMatchObject({ pid: pidOf(), gateway_state: 'running' });
  });
});

describe('starting', () => {
  test.each([
    ['gives up', {}, 'stopped after it was started: no adapter'],
    ['hangs', { timeoutMs: 300 }, 'did not come up within 0.3 s'],
    ['loses its chat', { reconnect: true, timeoutMs: 1500 }, 'did not reconnect to telegram'],
    ['forgets its chat', { reconnect: true, timeoutMs: 1500 }, 'did not reconnect to telegram'],
    ['lives', { python: '/missing/python' }, 'could not be started: spawn /missing/hermes ENOENT'],
  ])('%s, with %j: %s', async (fate, options, problem) => {
    await byHand();
    const gateways = find();
    await stopGateways(gateways);
    setFate(fate);
    await expect(start(gateways, options)).rejects.toThrow(problem);
  });

  test('one failure does not hold the others back, and going back needs no chat', async () => {
    await Promise.all([byHand('default'), byHand('work')]);
    const gateways = find();
    await stopGateways(gateways);
    setFate('crashes');
    setFate('loses its chat', 'work');

    await expect(start(gateways)).rejects.toThrow(/^The gateway of profile "default" [^\n]*$/);
    expect(readFileSync(join(hermesRoot, 'logs/gateway.error.log'), 'utf8')).toContain('cannot start');
    expect(pidOf('work')).toBeDefined();
  });

  test.runIf(onLinux)('a gateway started by hand keeps its folder and variables', async () => {
    await byHand('default', { CHAT_TOKEN: 'a=b\nc' });
    const gateways = find();
    await stopGateways(gateways);
    await start(gateways);
    expect(reportIn(hermesRoot).seen).toMatchObject({ cwd: join(userHome, 'bin'), token: 'a=b\nc' });
  });

  test("a managed install starts through Hermes's own launcher", async () => {
    await byHand();
    const gateways = find();
    await stopGateways(gateways);
    writeFiles(userHome, { 'repo/pm/lock.json': '{}', 'repo/.hermes/bin/hermes': LAUNCHER });
    await start(gateways, { repoPath: join(userHome, 'repo') });
    expect(reportIn(hermesRoot).seen.file).toBe(join(userHome, 'repo/.hermes/bin/hermes'));
  });
});

describe('stopping', () => {
  test('Hermes is told that the stop is planned, and a gateway that ignores it is killed', async () => {
    setFate('ignores signals');
    const pid = await byHand();
    await stopGateways(find(), { graceMs: 100 });
    expect(inspect(pid)).toBeUndefined();
    expect(JSON.parse(readFileSync(join(hermesRoot, '.gateway-planned-stop.json'), 'utf8')).target_pid).toBe(pid);
  });

  test.runIf(onLinux)('one that an interrupted update started is found before it has written its pid', async () => {
    await byHand();
    const gateways = find();
    await stopGateways(gateways);
    setFate('loads slowly');
    await expect(start(gateways, { timeoutMs: 0 })).rejects.toThrow('did not come up');
    const loading = () =>
      execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).split(`${userHome}/bin/hermes`).length - 1;
    await expect(start(gateways, { timeoutMs: 0 })).rejects.toThrow('did not come up');
    expect(loading()).toBe(1);

    await stopGateways(gateways);
    expect(loading()).toBe(0);
  });

  test("a service manager's refusal is passed on", async () => {
    await RUNNERS.systemd();
    writeFiles(userHome, { refuse: '' });
    await expect(stopGateways(find())).rejects.toThrow(/systemctl --user .* stop hermes-gateway.* Access denied/);
    expect(pidOf()).toBeDefined();
  });
});

describe('finding', () => {
  test('a damaged pid file, or one whose pid is now another program, names no gateway', async () => {
    const { pid } = await bystander('');
    const records = [{ pid, start_time: 1 }, { pid, start_time: null }, pid, { pid: 0 }, { pid: -1 }, null];
    for (const content of ['', '{', ...records.map((record) => JSON.stringify(record))]) {
      writeFiles(hermesRoot, { 'gateway.pid': content, 'profiles/notes': '' });
      expect(find()).toEqual([]);
    }
  });

  test.each([
    ['is gone', () => null],
    ['is a bare number', (pid) => `${pid}\n`],
  ])('a gateway is found when its pid file %s', async (_, content) => {
    const pid = await byHand();
    writeFiles(hermesRoot, { 'gateway.pid': content(pid) });
    expect(pidOf()).toBe(pid);
  });

  test('a service that keeps crashing is stopped and started, and its fault is not blamed on the update', async () => {
    await RUNNERS.systemd();
    setFate('crashes');
    process.kill(pidOf(), 'SIGKILL');
    await vi.waitFor(() => expect(pidOf()).toBeUndefined(), { timeout: 30_000 });
    const gateways = find();
    expect(gateways).toMatchObject([{ runner: { kind: 'systemd' }, was_up: false }]);

    await stopGateways(gateways);
    expect(existsSync(join(userHome, 'service-default'))).toBe(false);
    await start(gateways);
    expect(existsSync(join(userHome, 'service-default'))).toBe(true);
  });

  test("another Hermes home's service of the same name is left alone, as is an idle one", async () => {
    await RUNNERS.systemd();
    expect(findGateways({ hermesRoot: join(userHome, 'other'), userHome })).toEqual([]);

    writeFiles(userHome, { '.config/systemd/user/hermes-gateway-work.service': '' });
    await byHand('work');
    expect(find().map(({ runner }) => runner.kind)).toEqual(['systemd', 'hand']);
  });

  test("another user's gateway is refused", async () => {
    await byHand();
    const getuid = vi.spyOn(process, 'getuid').mockReturnValue(54_321);
    expect(find).toThrow('Another user runs the gateway of profile "default"');
    getuid.mockRestore();
  });

  test("a run from inside a gateway is refused by Hermes's variable", async () => {
    await byHand();
    refuseInsideGateway({ hermesRoot });
    vi.stubEnv('_HERMES_GATEWAY', '1');
    expect(() => refuseInsideGateway({ hermesRoot })).toThrow("inside Hermes's gateway");
  });
});

test('other holders of a database are named, but not gateways that are about to be stopped', async () => {
  const databases = [join(hermesRoot, 'state.db'), join(hermesRoot, 'absent.db')];
  writeFiles(hermesRoot, { 'state.db': '' });
  const pid = await byHand();
  refuseOtherHolders(databases, find());
  expect(() => refuseOtherHolders(databases)).toThrow(`pid ${pid} (`);

  const open = 'import sqlite3, sys\ndb = sqlite3.connect(sys.argv[1])\ndb.execute("select * from sqlite_master")';
  const session = await bystander(open, databases[0]);
  expect(() => refuseOtherHolders(databases, find())).toThrow(
    new RegExp(`open in pid ${session.pid} \\(\\S+ -c\\)\\.`),
  );
});

test.skipIf(spawnSync('lsof', ['-v']).error)('without /proc, ps and lsof tell the same', async () => {
  const file = join(hermesRoot, 'fate');
  const { pid } = await bystander('import sys\nfile = open(sys.argv[1])', file);
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  vi.resetModules();
  const portable = await import('../../src/core/processes.ts');
  platform.mockRestore();

  expect(portable.inspect(pid)).toMatchObject({ pid, parent: process.pid, uid: process.getuid() });
  expect(Math.abs(portable.inspect(pid).started * 10 - Date.now())).toBeLessThan(600_000);
  expect(portable.pidsHolding([file])).toEqual([pid]);
});
