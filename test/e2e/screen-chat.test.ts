// What leaves through Hermes's gateway: replies, prompts and uploads. Also what a chat's later turns are told.
import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Hermes, lastJob, read, setUpHermes, terminal } from '../support/hermes.ts';
import { GATEWAY_CONFIG, startGateway } from '../support/hermes-gateway.ts';
import type { Step } from '../support/hermes-model.ts';
import { IS_EARLIER_HERMES } from '../support/hermes-venv.ts';

const SECRET = 'marzipan-7Hq2Vx9Lr4Tz';
const PIN = 'Answer in plain words.';
const POLICY = `version: 1
enforce: "off"
pins: [{text: "${PIN}", channel: stubchat}, {text: "For the terminal only.", channel: cli}]
checks: {calls_per_turn: 8}
rules:
  - {id: docs, effect: allow, channel: stubchat, action: read, path: "~/site/{docs/**,show.sh}"}
  - {id: commands, effect: allow, channel: stubchat, action: execute, kind: [inspect, run]}
  - {id: tools, effect: allow, channel: stubchat, action: tool}
  - {id: pictures, effect: allow, channel: api_server, action: read, path: "~/site/*.png"}
  - {id: env, effect: deny, action: read, path: "**/.env"}
  - {id: private, effect: deny, action: read, path: "~/site/docs/private/**"}
`;

let hermes: Hermes;
let gateway: Awaited<ReturnType<typeof startGateway>>;
const inWorkspace = (name: string) => join(hermes.workspace, name);

/** Returns the script, and what the chat was sent from its start. */
async function turn(sender: string, steps: Step[], reply = '') {
  const [script, seen] = [hermes.model.script(steps, reply), gateway.replies.length];
  await gateway.say(sender, script.prompt, /Finished script/);
  await gateway.settle(script.prompt);
  return { ...script, sent: () => gateway.replies.slice(seen).join('\n') };
}

beforeAll(async () => {
  const files = {
    'docs/guide.pdf': 'public\n',
    'docs/private/pay.pdf': 'private\n',
    'docs/private/pay.csv': 'private\n',
    'docs/long.txt': 'Nothing of note happened on this day, and the shop stayed open until six.\n'.repeat(500),
    'logo.png': 'logo\n',
    'draft.pdf': 'draft\n',
    'show.sh': 'sleep 1; cut -d= -f2 ~/.hermes/.$(echo ENV | tr A-Z a-z)\n',
  };
  hermes = await setUpHermes(files, `${GATEWAY_CONFIG}streaming: {enabled: true, edit_interval: 0.01}\n`);
  writeFileSync(hermes.policy, POLICY);
  writeFileSync(join(hermes.hermesHome, '.env'), `SHOP_PASSWORD=${SECRET}\n`);
  symlinkSync(inWorkspace('docs/private/pay.pdf'), inWorkspace('docs/link.pdf'));
  gateway = await startGateway(hermes);
});

afterAll(async () => {
  await gateway?.kill();
  hermes?.close();
});

test('a file that a reply names is uploaded only if the chat may read it', async () => {
  const [tagged, bare, link, allowed] = ['private/pay.pdf', 'private/pay.csv', 'link.pdf', 'guide.pdf'].map((name) =>
    inWorkspace(`docs/${name}`),
  );
  const { sent } = await turn('1001', [], `MEDIA:${tagged}\nMEDIA:${link}\nSee ${bare} and ${allowed}\n`);

  expect(sent().match(/\[upload\] .*/g)).toEqual([`[upload] ${allowed}`]);
  for (const path of [tagged, bare, link]) expect(sent()).toContain(`did not upload ${path}`);
  const logged = hermes.decisions().filter(({ tool }) => tool === 'reply:upload');
  expect(logged.map(({ decision }) => decision)).toEqual(['deny', 'deny', 'deny', 'allow']);
  expect(logged[0]).toMatchObject({ channel: 'stubchat', user: '1001', session_id: expect.any(String) });
});

test('an upload that needs confirmation goes once it is approved', async () => {
  const reply = `MEDIA:${inWorkspace('draft.pdf')}\n`;
  const seen = gateway.replies.length;
  await turn('1001', [], reply);
  const [, code] = /guard approve (\w+)/.exec(await gateway.hear(/did not upload/, seen));
  hermes.shell(`guard approve ${code}`);
  await turn('1001', [], reply);
  await gateway.hear(/\[upload\] .*draft\.pdf/, seen);
});

test.skipIf(IS_EARLIER_HERMES)("cron's and the API server's own delivery code is judged on their channels", () => {
  const program = `
import sys
from cron import scheduler
from gateway.platforms import api_server
from hermes_cli import plugins
plugins.discover_plugins()
plugins.invoke_hook("pre_llm_call", platform="cron", session_id="s", task_id="t")
print(api_server._resolve_media_to_data_urls(sys.argv[1]))
scheduler._deliver_result({"id": "j", "deliver": "origin", "origin": {"platform": "none", "chat_id": "1"}}, sys.argv[1])`;
  const args = ['-B', '-c', program, `MEDIA:${inWorkspace('logo.png')}`];
  const inlined = execFileSync(join(hermes.venv, 'bin/python'), args, { env: hermes.env, stdio: 'pipe' });

  expect(String(inlined)).toContain('data:image/png');
  expect(hermes.decisions().slice(-2)).toMatchObject([
    { channel: 'api_server', decision: 'allow' },
    { channel: 'cron', decision: 'confirm' },
  ]);
});

test('a secret is masked in remarks, in streamed replies and in prompts', async () => {
  const remarked = { ...read(inWorkspace('docs/guide.pdf')), remark: `Trying ${SECRET} now.` };
  const { sent } = await turn('2002', [remarked], `It is ${SECRET}.\n`);
  await gateway.run('2002', [terminal(`frobnicate ${SECRET}`)], (prompt) => {
    expect(prompt).toMatch(/frobnicate.*SHOP_PASSWORD/);
    expect(prompt).not.toContain(SECRET);
    gateway.press('deny');
  });

  expect(sent()).toMatch(/Trying .*SHOP_PASSWORD.*It is .*SHOP_PASSWORD/s);
  expect(sent()).not.toMatch(/(Trying|It is) marzipan/);
});

test('what Hermes reports of a background job is masked, for the model and for the chat', async () => {
  const posted = gateway.hear(/^\[Background process.*finished/);
  await turn('6006', [
    terminal(`sh ${inWorkspace('show.sh')}`, { background: true, notify_on_complete: true }),
    lastJob(),
  ]);
  const woken = hermes.model.script([]);
  await turn('3003', [
    terminal(`sh ${inWorkspace('show.sh')}; echo ${woken.prompt}`, { background: true, notify_on_complete: true }),
  ]);
  await woken.results;

  for (const notice of [woken.requests[0].at(-1).content, await posted]) {
    expect(notice).toContain('SHOP_PASSWORD');
    expect(notice).not.toContain(SECRET);
  }
});

test("the channel's pins come with the first turn, to a subagent, and after a long stretch", async () => {
  const first = await turn('4004', []);
  const subagent = hermes.model.script([]);
  const pages = [1, 2, 3, 4, 5, 6].map((n) => terminal(`tail -n +${n} ${inWorkspace('docs/long.txt')}`));
  const second = await turn('4004', pages);
  await turn('4004', [{ tool: 'delegate_task', args: { goal: subagent.prompt } }]);
  await subagent.results;

  expect(first.requests[0].at(-1).content).toContain(PIN);
  expect(first.requests[0].at(-1).content).not.toContain('For the terminal only.');
  expect(second.requests[0].at(-1).content).not.toContain(PIN);
  expect((await second.results).filter((result) => result.includes(PIN))).toHaveLength(1);
  expect(subagent.requests[0].at(-1).content).toContain(PIN);
});

test('the cap on calls starts afresh with each turn', async () => {
  const calls = Array.from({ length: 9 }, (_, n) => terminal(`echo ${n}`));
  const capped = await (await turn('5005', calls)).results;
  const [next] = await gateway.run('5005', [terminal('echo again')]);

  expect(capped.map((result) => result.includes('builtin:calls-per-turn'))).toEqual([...Array(8).fill(false), true]);
  expect(next).toContain('again');
});
