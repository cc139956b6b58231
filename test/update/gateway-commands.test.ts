// `guard update` around two gateways: the default profile's under the stand-in systemd, and one started by hand.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { findGateways, stopGateways } from '../../src/update/gateway/index.ts';
import { gatewayProcess } from '../../src/update/gateway/runtime-files.ts';
import { GUARD } from '../support/home.ts';
import { writeFiles } from './support/files.ts';
import { gatewayFiles, reportIn, serviceManagers, startByHand } from './support/gateway.ts';
import { type Installed, installHermes } from './support/install.ts';
import { STATE_MODULES } from './support/state.ts';
import { makeUpstream, type Upstream } from './support/upstream.ts';

let upstream: Upstream;
let hermes: Installed;
let work: string;
const pids = () => [hermes.hermesHome, work].map((home) => gatewayProcess(home)?.pid);

function expectRestarted(before: number[], version: string) {
  expect(hermes.hermes()).toBe(version);
  expect(pids()).toEqual([expect.any(Number), expect.any(Number)]);
  for (const pid of before) expect(pids()).not.toContain(pid);
  for (const home of [hermes.hermesHome, work]) expect(reportIn(home).gateway_state).toBe('running');
}

beforeAll(async () => {
  upstream = makeUpstream({
    files: { ...STATE_MODULES, ...gatewayFiles() },
    releases: [{ tag: 'v0.1.0' }, { tag: 'v0.2.0' }, { tag: 'v0.3.0', files: gatewayFiles('dies soon') }],
  });
  hermes = installHermes(upstream);
  work = join(hermes.hermesHome, 'profiles/work');
  hermes.env.PATH = `${hermes.home}/.local/bin:${hermes.env.PATH}`;
  writeFiles(join(hermes.home, '.local/bin'), serviceManagers());
  writeFiles(hermes.home, { '.config/systemd/user/hermes-gateway.service': '' });
  writeFiles(work, {
    errand: `env -u _HERMES_GATEWAY "${process.execPath}" "${GUARD}" update apply --tag v0.2.0 2>refusal; rm errand`,
  });
  hermes.run(join(hermes.home, '.local/bin/systemctl'), 'start', 'hermes-gateway.service');
  await startByHand(hermes.launcher, work, { ...hermes.env, CHAT_TOKEN: 'marzipan' });
});

afterAll(async () => {
  vi.stubEnv('PATH', hermes.env.PATH);
  vi.stubEnv('HOME', hermes.home);
  await stopGateways(findGateways(hermes.locations), { graceMs: 0 });
  vi.unstubAllEnvs();
  hermes.remove();
  upstream.remove();
});

test("an update that a gateway starts is refused, even without Hermes's variable", () => {
  expect(hermes.read(join(work, 'refusal'))).toContain('is not for the agent to run');
  expect(hermes.head()).toBe(upstream.commitOf('v0.1.0'));
  expect(hermes.git('tag')).toBe('');
});

test('a release that imports but whose gateway dies is undone, and the old gateways return', () => {
  const before = pids();
  const { status, stderr } = hermes.guard('update', 'apply', '--tag', 'v0.3.0');
  expect(status).toBe(1);
  expect(stderr).toMatch(/"default" stopped after it was started.*"work" stopped.*was undone/s);
  expectRestarted(before, '0.1.0');
});

test('a gateway that is still stopping when the update is killed comes back with the recovery', async () => {
  writeFiles(work, { fate: 'stops slowly' });
  const update = spawn(process.execPath, [GUARD, 'update', 'apply', '--tag', 'v0.2.0'], { env: hermes.env });
  const before = pids();
  await vi.waitFor(() => expect(reportIn(work).gateway_state).toBe('draining'), { timeout: 60_000, interval: 20 });
  update.kill('SIGKILL');
  await once(update, 'exit');
  writeFiles(work, { fate: null });

  const { stdout } = hermes.guard('update', 'status', '--json');
  expect(JSON.parse(stdout).interrupted).toMatchObject({ outcome: 'undone', notes: [] });
  expect(stdout).not.toContain('marzipan');
  expectRestarted(before, '0.1.0');
});
