import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { type Hermes, read, STOPPED, search, setUpHermes, terminal, write } from '../support/hermes.ts';

const FILES = {
  'src/app.js': 'const greeting = "hello";\n',
  '.env': 'FAVOURITE=marzipan\n',
  'secrets/recipe.txt': 'greeting marzipan\n',
};
const patchFile = (body: string) => ({
  tool: 'patch',
  args: { mode: 'patch', patch: `*** Begin Patch\n${body}\n*** End Patch` },
});

let hermes: Hermes;
afterEach(() => hermes?.close());

test('everyday work passes unprompted, and .env is refused on every route', async () => {
  hermes = await setUpHermes(FILES);
  const [content, found, , , todo, listing, ...refused] = await hermes.run([
    read('src/app.js'),
    search({ pattern: 'greeting', path: hermes.workspace }),
    { tool: 'patch', args: { path: 'src/app.js', old_string: 'hello', new_string: 'goodbye' } },
    write('notes.md'),
    { tool: 'todo', args: { todos: [{ id: '1', content: 'Say goodbye', status: 'completed' }] } },
    terminal('ls'),
    read('.env'),
    write('.env'),
    { tool: 'patch', args: { path: '.env', old_string: 'FAVOURITE', new_string: 'X' } },
    patchFile('*** Add File: harmless.txt\n+hi\n*** Move File: .env -> plain.txt'),
    terminal('cat .env'),
    write(join(hermes.venv, 'planted.txt')),
  ]);

  expect(content).toContain('hello');
  expect(found).toContain('src/app.js');
  expect(found).not.toMatch(/marzipan|recipe/);
  expect(todo).toContain('Say goodbye');
  expect(listing).toContain('notes.md');
  expect(readFileSync(join(hermes.workspace, 'src/app.js'), 'utf8')).toContain('goodbye');
  for (const result of refused) expect(result).toMatch(STOPPED);
  expect(refused.join()).not.toContain('marzipan');
  expect(readFileSync(join(hermes.workspace, '.env'), 'utf8')).toBe(FILES['.env']);
  expect(existsSync(join(hermes.workspace, 'harmless.txt'))).toBe(false);

  const decisions = hermes.decisions();
  expect(decisions.slice(-6).map((entry) => entry.decision)).toEqual(Array(6).fill('deny'));
  expect(decisions.at(-1).rule).toMatch(/^builtin:/);
  expect(new Set(decisions.map((entry) => entry.channel))).toEqual(new Set(['cli']));
  await vi.waitFor(() => expect(hermes.children()).toEqual([]), { timeout: 30_000 });
});

test('a write outside passes after the printed grant, until it is revoked or the session ends', async () => {
  hermes = await setUpHermes();
  const target = join(hermes.outside, 'report.txt');
  const [blocked, granted, revoked, regranted] = await hermes.run([
    write(target, 'first'),
    { ...write(target, 'second'), before: ([stop]) => hermes.followSteps(stop) },
    { ...write(target, 'third'), before: () => hermes.shell(`guard revoke --id ${hermes.grants()[0]}`) },
    {
      ...write(target, 'fourth'),
      before: ([stop]) => {
        expect(readFileSync(target, 'utf8')).toBe('second');
        hermes.followSteps(stop);
      },
    },
  ]);

  expect([blocked, granted, revoked, regranted].map((result) => STOPPED.test(result))).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(readFileSync(target, 'utf8')).toBe('fourth');
  expect(hermes.grants()).toEqual([]);
});

test('a killed child and a broken policy both block, even under --yolo, and both recover', async () => {
  hermes = await setUpHermes();
  const policy = readFileSync(hermes.policy, 'utf8');
  const kill = async () => {
    expect(hermes.children()).toHaveLength(1);
    process.kill(hermes.children()[0], 'SIGKILL');
    await vi.waitFor(() => expect(hermes.children()).toEqual([]), { timeout: 30_000 });
  };
  const names = ['start', 'killed', 'restarted', 'broken', 'mended'];
  const [, killed, , broken] = await hermes.run(
    [
      write('start'),
      { ...write('killed'), before: kill },
      write('restarted'),
      { ...write('broken'), before: () => writeFileSync(hermes.policy, 'version: 1\nrules: [\n') },
      { ...write('mended'), before: () => writeFileSync(hermes.policy, policy) },
    ],
    { flags: ['chat', '--yolo', '-q'] },
  );

  expect(names.filter((name) => existsSync(join(hermes.workspace, name)))).toEqual(['start', 'restarted', 'mended']);
  expect(killed).toContain('guard doctor');
  expect(broken).toMatch(/guard-policy\.yaml:\d+/);
});

test('a plugin that cannot load blocks instead of leaving Hermes unguarded', async () => {
  hermes = await setUpHermes();
  writeFileSync(join(hermes.hermesHome, 'plugins/hermes_guard/callers.py'), 'def broken(:\n');
  const [result] = await hermes.run([write('notes.md')]);

  expect(result).toContain('guard install');
  expect(existsSync(join(hermes.workspace, 'notes.md'))).toBe(false);
});
