import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { type Hermes, read, STOPPED, setUpHermes, terminal, write } from '../support/hermes.ts';
import { GATEWAY_CONFIG, startGateway } from '../support/hermes-gateway.ts';

let hermes: Hermes;
let gateway: Awaited<ReturnType<typeof startGateway>>;
const inWorkspace = (name: string) => join(hermes.workspace, name);

beforeAll(async () => {
  hermes = await setUpHermes({ 'a.txt': 'public\n', 'private/a.txt': 'marzipan\n' }, GATEWAY_CONFIG);
  writeFileSync(
    hermes.policy,
    // With no owner on this platform, a confirm is blocked at once.
    `version: 1
owners: ["telegram:1"]
rules:
  - {id: local, effect: allow, channel: [cli, laptop], action: "*"}
  - {id: chat-reads, effect: allow, channel: stubchat, action: read, path: "~/**"}
  - {id: chat-tools, effect: allow, channel: stubchat, action: tool}
  - {id: chat-commands, effect: allow, channel: stubchat, action: execute, kind: [inspect, unknown]}
  - {id: owner-writes, effect: allow, channel: stubchat, user: "1001", action: write, path: "~/site/**"}
  - {id: private, effect: deny, action: read, path: "~/site/private/*.txt"}
`,
  );
  gateway = await startGateway(hermes);
});

afterAll(async () => {
  await gateway?.kill();
  hermes?.close();
});

test("a chat has its own channel's rights, and each sender their own", async () => {
  const [content, refused] = await gateway.run('2002', [read(inWorkspace('a.txt')), write(inWorkspace('guest.txt'))]);
  await gateway.run('1001', [write(inWorkspace('owner.txt'))]);

  expect(content).toContain('public');
  expect(refused).toContain('--channel stubchat');
  expect(existsSync(inWorkspace('guest.txt'))).toBe(false);
  expect(existsSync(inWorkspace('owner.txt'))).toBe(true);
});

test("a subagent has the chat's channel, sender and session", async () => {
  const subagent = hermes.model.script([read(inWorkspace('a.txt')), write(inWorkspace('delegated.txt'))]);
  await gateway.run('3003', [{ tool: 'delegate_task', args: { goal: subagent.prompt } }]);
  const [content, refused] = await subagent.results;

  expect(content).toContain('public');
  expect(refused).toMatch(STOPPED);
  const [parent, ...delegated] = hermes.decisions().slice(-3);
  expect(parent.tool).toBe('delegate_task');
  for (const entry of delegated) {
    expect(entry).toMatchObject({ channel: 'stubchat', user: '3003', session_id: parent.session_id });
  }
});

test('a session grant serves one chat, and ends with /new', async () => {
  const target = join(hermes.outside, 'report.txt');
  const [, granted] = await gateway.run('4004', [
    write(target),
    { ...write(target), before: ([stop]) => hermes.followSteps(stop) },
  ]);
  const [otherChat] = await gateway.run('2002', [write(target)]);
  expect(granted).not.toMatch(STOPPED);
  expect(otherChat).toMatch(STOPPED);
  expect(hermes.grants()).toHaveLength(1);

  await gateway.say('4004', '/new', /session/i);
  expect(hermes.grants()).toEqual([]);
});

test('file tools are judged in the folder that a cd left the shared shell in', async () => {
  const [, file, command] = await gateway.run('5005', [
    terminal(`cd ${inWorkspace('private')}`),
    read('a.txt'),
    terminal('cat a.txt'),
  ]);
  const [otherChat] = await gateway.run('6006', [read('a.txt')]);

  expect(hermes.decisions().at(-2)).toMatchObject({ tool: 'terminal', cwd: inWorkspace('private') });
  for (const result of [file, otherChat, command]) expect(result).toMatch(/Hermes Guard.*private\/a\.txt/s);
});

test('the child goes when the gateway is killed', async () => {
  expect(hermes.children()).toHaveLength(1);
  await gateway.kill();
  await vi.waitFor(() => expect(hermes.children()).toEqual([]), { timeout: 5000 });
});
