import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, watch } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { readGrants } from '../../src/grants/read.ts';
import { homeForTest } from '../support/decide.ts';
import { GUARD, makeHome } from '../support/home.ts';

const build = makeHome();
afterAll(build.remove);
const outfile = build.path('contender.cjs');
const entryPoints = [fileURLToPath(new URL('contender.ts', import.meta.url))];
buildSync({ entryPoints, outfile, bundle: true, platform: 'node', mainFields: ['module', 'main'] });

async function contender(home, job) {
  const child = spawn(process.execPath, [outfile, job], { env: home.env, stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child.stdout, 'data');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  return { child, output: once(child, 'close').then(() => output) };
}

const storedIds = (home) => readGrants(home.locations.grants).map(({ id }) => id);

test('fifty writers at once lose nothing', async () => {
  const home = homeForTest();
  const grant = (_, n) =>
    promisify(execFile)(process.execPath, [GUARD, 'grant', '--tool', `t${n}`, '--json'], { env: home.env });
  const ids = (await Promise.all(Array.from({ length: 50 }, grant))).map(({ stdout }) => JSON.parse(stdout).id);
  expect(storedIds(home).sort()).toEqual(ids.sort());
  const logged = readFileSync(home.locations.log, 'utf8').trim().split('\n');
  expect(logged.map((line) => JSON.parse(line).grant.id).sort()).toEqual(ids);
});

test.each(['once', 'session'])('of six racing sessions, one gets the %s grant', async (lifetime) => {
  const home = homeForTest();
  issueGrant({ tool: ['memory'], lifetime }, home.locations);
  const racers = await Promise.all(Array.from({ length: 6 }, () => contender(home, 'call')));
  for (const { child } of racers) child.stdin.end();
  const verdicts = await Promise.all(racers.map(({ output }) => output));
  expect(verdicts.sort()).toEqual(['allow', ...Array(5).fill('confirm')]);
});

test('a writer killed mid-write leaves a store that can be read and written', async () => {
  const home = homeForTest({ policy: 'version: 1' });
  for (const lastEvent of [1, 2, 3, 5, 8]) {
    const before = storedIds(home);
    const { child, output } = await contender(home, 'grant');
    let events = 0;
    const isCopy = (name) => /^guard-grants\.yaml\.\d+$/.test(name);
    const watcher = watch(
      home.locations.hermesHome,
      (_, name) => isCopy(name) && ++events === lastEvent && child.kill('SIGKILL'),
    );
    child.stdin.end();
    const acknowledged = (await output).split('\n').filter(Boolean);
    watcher.close();
    expect(storedIds(home)).toEqual(expect.arrayContaining([...before, ...acknowledged]));
    const { id } = issueGrant({ tool: ['memory'] }, home.locations).grant;
    expect(storedIds(home)).toContain(id);
  }
});
