// The disk fills up in the middle of a command, and stays full. It is a small tmpfs that only bubblewrap's child sees.
import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { GUARD } from '../support/home.ts';
import { APPLY, makeScene, PRELOAD, type Scene } from './support/faults.ts';

const EVERY_CALL = Boolean(process.env.GUARD_TEST_EVERY_CALL);
const SCRIPT = `cp -a "$START/." "$HOME"
"$NODE" --require "$PRELOAD" "$GUARD" update "$@" >&2
echo $?
"$NODE" "$GUARD" update status >&2
echo $?
rm "$HOME/filler" && rm -rf result && cp -a "$HOME" result`;

let scene: Scene;

function fillAt(start: string, args: string[], step: number) {
  const { home, env } = scene.hermes;
  const sandbox = ['--dev-bind', '/', '/', '--size', String(16 << 20), '--tmpfs', home];
  const settings = { START: start, NODE: process.execPath, PRELOAD, GUARD, FAULT: `fill:${step}` };
  const options = { cwd: scene.outside, env: { ...env, ...settings }, encoding: 'utf8', stdio: 'pipe' } as const;
  const output = execFileSync('bwrap', [...sandbox, 'sh', '-c', SCRIPT, 'sh', ...args], options);
  scene.load('result');
  return output.trim().split('\n').map(Number);
}

beforeAll(() => {
  scene = makeScene();
  scene.save('apply');
});

afterAll(() => scene?.remove());

test.for([
  [APPLY, /git .*checkout|migrate|committed\.json$/],
  [['rollback', '--drop-newer-data'], /point\.json$|config\.yaml$/],
])('%s ends as its exit code says', { timeout: EVERY_CALL ? 3_600_000 : 240_000 }, ([args, chosen]) => {
  const [name] = args;
  scene.load(name);
  const before = scene.observe();
  const steps = scene.stepsOf(args).filter(([, call]) => EVERY_CALL || chosen.test(call));
  const after = scene.observe();
  if (name === 'apply') scene.save('rollback');

  const codes = steps.map(([step, call]) => {
    const [code, next] = fillAt(name, args, step);
    expect.soft(next, call).toBe(0);
    expect.soft(scene.observe(), call).toEqual(code === 0 ? after : before);
    return code;
  });
  expect(codes).toContain(1);
});
