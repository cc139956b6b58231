// SIGKILL at each step, from outside the command. The next command must leave Hermes wholly old or wholly new.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LONG } from '../support/long.ts';
import { APPLY, makeScene, type Scene } from './support/faults.ts';

const EVERY_CALL = Boolean(process.env.GUARD_TEST_EVERY_CALL);
const TIMEOUT_MS = EVERY_CALL ? 3_600_000 : 240_000;

let scene: Scene;
let applySteps: [number, string][];
let [old, updated] = [{}, {}];

const stepOfApply = (pattern: RegExp) => applySteps.find(([, call]) => pattern.test(call))?.[0];

function killAt(args: string[], step: number | undefined) {
  expect(scene.update(args, `kill:${step}`).signal).toBe('SIGKILL');
}

function recover() {
  const { status, stdout, stderr } = scene.hermes.guard('update', 'status', '--json');
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

/** The command is done exactly if it was killed after the rename that commits it. */
function killAtEachStep(start: string, args: string[], steps: [number, string][], before: object, after: object) {
  const commit = steps.find(([, call]) => /^renameSync .*committed\.json$/.test(call))?.[0] ?? Infinity;
  expect(steps.length).toBeGreaterThan(4);
  // The short run takes every other step, and those on both sides of the commit.
  const isTried = ([step], index) =>
    LONG || EVERY_CALL || index % 2 === 0 || step === commit || steps[index - 1][0] === commit;
  for (const [step, call] of steps.filter(isTried)) {
    scene.load(start);
    killAt(args, step);
    const { drifted, running_update } = recover();
    expect.soft(scene.observe(), call).toEqual(step > commit ? after : before);
    expect.soft({ drifted, running_update }, call).toEqual({ drifted: false, running_update: null });
  }
}

beforeAll(() => {
  scene = makeScene();
  old = scene.observe();
  scene.save('old');
  scene.load('old');
  applySteps = scene.stepsOf(APPLY);
  updated = scene.observe();
  scene.save('updated');
});

afterAll(() => scene?.remove());

test('apply, killed step by step', { timeout: TIMEOUT_MS }, () => {
  expect(updated.running).toMatch(/^0.2.0 0.2.0 2.0\n.*\(2,\)$/);
  killAtEachStep('old', APPLY, applySteps, old, updated);
});

test('rollback, killed step by step', { timeout: TIMEOUT_MS }, () => {
  const args = ['rollback', '--drop-newer-data'];
  scene.load('updated');
  const steps = scene.stepsOf(args);
  expect(scene.observe()).toEqual(old);
  killAtEachStep('updated', args, steps, updated, old);
});

test('recovery, killed step by step', { timeout: TIMEOUT_MS }, () => {
  scene.load('old');
  killAt(APPLY, stepOfApply(/committed\.json$/));
  scene.save('interrupted');
  scene.load('interrupted');
  killAtEachStep('interrupted', ['history'], scene.stepsOf(['history']), old, old);
});

test('recovery is reported once, needs no remote, no uv and no flags, and leaves no point to roll back to', () => {
  const { hermes } = scene;
  const elsewhere = ['--restore-dir', `${hermes.home}/points`];
  scene.load('old');
  killAt([...APPLY, ...elsewhere], stepOfApply(/in_hermes\.py migrate/));
  hermes.goOffline();
  hermes.write({ '../bin': null });

  expect(recover().interrupted).toMatchObject({ operation: 'apply', target: 'v0.2.0', outcome: 'undone' });
  expect(scene.observe()).toEqual(old);
  expect(hermes.guard('update', 'history', ...elsewhere).stdout).toBe('No restore points.\n');
});

test('recovery waits for a program that outlived the update', () => {
  const { hermes } = scene;
  scene.load('old');
  const git = hermes.run('sh', '-c', 'command -v git');
  // As the checkout begins, this git kills the update, its parent, and goes on late.
  const late = `rm "$0"; kill -9 $PPID; exec >/dev/null 2>&1; sleep 2; ${git} "$@"; touch ../ended; exit`;
  hermes.write({ '../late/git': `#!/bin/sh\ncase "$*" in *" checkout "*) ${late};; esac\nexec ${git} "$@"\n` });
  const PATH = `${hermes.hermesHome}/late:${hermes.env.PATH}`;
  expect(scene.update(APPLY, 'kill:0', { PATH }).signal).toBe('SIGKILL');

  recover();
  expect(hermes.read('../ended')).toBe('');
  expect(scene.observe()).toEqual(old);
});

test('Ctrl-C undoes the update at once', () => {
  scene.load('old');
  const { status, stderr } = scene.update(APPLY, `SIGINT:${stepOfApply(/in_hermes\.py migrate/)}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Interrupted by SIGINT.\nThe apply was undone')]);
  expect(scene.observe()).toEqual(old);
});
