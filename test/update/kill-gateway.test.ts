import { expect, onTestFinished, test } from 'vitest';
import { findGateways, stopGateways } from '../../src/update/gateway/index.ts';
import { gatewayFiles, reportIn, startByHand } from './support/gateway.ts';
import { installHermes } from './support/install.ts';
import { migration, STATE_MODULES } from './support/state.ts';
import { makeUpstream } from './support/upstream.ts';

test('the gateway that a killed update had stopped is brought back by the next command', async () => {
  const upstream = makeUpstream({
    files: { ...STATE_MODULES, ...gatewayFiles() },
    releases: [{ tag: 'v0.1.0' }, { tag: 'v0.2.0', files: migration('os.kill(os.getppid(), 9)') }],
  });
  const hermes = installHermes(upstream);
  onTestFinished(async () => {
    await stopGateways(findGateways(hermes.locations), { graceMs: 0 });
    for (const each of [hermes, upstream]) each.remove();
  });
  hermes.write({ '../config.yaml': 'model: large\n' });
  const pid = await startByHand(hermes.launcher, hermes.hermesHome, hermes.env);

  expect(hermes.guard('update', 'apply', '--tag', 'v0.2.0').signal).toBe('SIGKILL');
  expect(findGateways(hermes.locations)).toEqual([]);

  expect(hermes.guard('update', 'status').stdout).toMatch(/was interrupted, and has been undone.*Version: +0\.1\.0/s);
  expect(findGateways(hermes.locations)).toMatchObject([{ profile: 'default', was_up: true }]);
  expect(reportIn(hermes.hermesHome).pid).not.toBe(pid);
});
