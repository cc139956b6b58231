import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { type Hermes, STOPPED, setUpHermes, terminal, write, writeFiles } from '../support/hermes.ts';
import { startTerminal } from '../support/hermes-terminal.ts';

const [ONCE, SESSION, ALWAYS, DENY, SILENCE] = ['1', '2', '3', '4', ''];

let hermes: Hermes;
let chat: Awaited<ReturnType<typeof startTerminal>>;
let config: string;
const outside = (name: string) => join(hermes.outside, name);
const readConfig = () => readFileSync(join(hermes.hermesHome, 'config.yaml'), 'utf8');
const codeIn = (result: string) => /guard approve (\w+)/.exec(result)[1];

beforeAll(async () => {
  const files = { 'drafts/a.txt': 'a\n', 'drafts/b.txt': 'b\n' };
  hermes = await setUpHermes(
    files,
    '# A comment that a rewrite would lose.\nonboarding: {seen: {profile_build_offered: true}}\n',
  );
  config = readConfig();
  chat = await startTerminal(hermes);
});

afterEach(() => expect(readConfig()).toBe(config));

afterAll(async () => {
  await chat?.close();
  hermes?.close();
});

test('one key runs a command that Hermes would also ask about, after a measured preview', async () => {
  const { results, prompts } = await chat.run([terminal('rm -r drafts')], [ONCE]);

  expect(prompts[0]).toMatch(/rm -r drafts.*Hermes Guard.*2 files/);
  expect(JSON.parse(results[0]).exit_code).toBe(0);
  expect(existsSync(join(hermes.workspace, 'drafts'))).toBe(false);
  expect(hermes.grants()).toEqual([]);
});

test('a long command does not push the preview out of the box', async () => {
  const folders = ['a', 'b', 'c'].map((letter) => letter.repeat(120));
  writeFiles(hermes.workspace, Object.fromEntries(folders.map((folder) => [`${folder}/a.txt`, 'a\n'])));
  const { prompts } = await chat.run([terminal(`rm -r ${folders.join(' ')}`)], [DENY]);

  expect(prompts[0]).toMatch(/Show full command.*Deletes 3 files/);
});

test('a denial blocks the call and closes the request', async () => {
  const { results } = await chat.run([write(outside('denied.txt'))], [DENY]);

  expect(results[0]).toMatch(/rejected/);
  expect(existsSync(outside('denied.txt'))).toBe(false);
  expect(hermes.shell('guard pending')).not.toContain('denied.txt');
});

test.each([
  ['session', SESSION],
  ['persistent', ALWAYS],
])('a %s answer is a grant, which lasts until it is revoked', async (lifetime, key) => {
  const target = outside(`${lifetime}/a.txt`);
  await chat.run([write(target, 'first'), write(target, 'second')], [key]);
  expect(hermes.shell('guard grants --json')).toContain(`"${lifetime}"`);

  hermes.shell(`guard revoke --id ${hermes.grants()[0]}`);
  await chat.run([write(target, 'third')], [DENY]);
  expect(readFileSync(target, 'utf8')).toBe('second');
});

test('a tool call made by a script is asked about too', async () => {
  const code = `from hermes_tools import write_file\nwrite_file(open('target.txt').read(), 'a')`;
  writeFiles(hermes.workspace, { 'target.txt': outside('nested.txt') });
  const { prompts } = await chat.run([{ tool: 'execute_code', args: { code } }], [ONCE]);

  expect(prompts[0]).toContain('nested.txt');
  expect(existsSync(outside('nested.txt'))).toBe(true);
});

test('silence leaves the request pending, and /guard approves it', async () => {
  const { results } = await chat.run([write(outside('late.txt'))], [SILENCE]);
  expect(existsSync(outside('late.txt'))).toBe(false);

  await chat.enter(`/guard approve ${codeIn(results[0])}`);
  await chat.see(/approved/i);
  await chat.run([write(outside('late.txt'))]);
  expect(existsSync(outside('late.txt'))).toBe(true);
});

async function expectUnasked(result: string) {
  expect(result).toMatch(STOPPED);
  expect(hermes.shell('guard pending')).toContain(codeIn(result));
  expect(await chat.see(/./)).not.toContain('Allow once');
  expect(existsSync(outside('unasked'))).toBe(false);
}

test('/yolo gets a block with a code, and no prompt', async () => {
  await chat.enter('/yolo');
  await chat.see(/YOLO mode.*ON/);
  const { results } = await chat.run([write(outside('unasked/a.txt'))]);
  await expectUnasked(results[0]);
  await chat.enter('/yolo');
  await chat.see(/YOLO mode.*OFF/);
});

// Last, since the subagent's report starts a turn of its own.
test('so does a subagent', async () => {
  const subagent = hermes.model.script([write(outside('unasked/b.txt'))]);
  await chat.enter(hermes.model.script([{ tool: 'delegate_task', args: { goal: subagent.prompt } }]).prompt);
  await expectUnasked((await subagent.results)[0]);
});
