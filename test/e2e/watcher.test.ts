import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { type Hermes, read, setUpHermes, terminal, write, writeFiles } from '../support/hermes.ts';
import { GATEWAY_CONFIG, startGateway } from '../support/hermes-gateway.ts';
import { startTerminal } from '../support/hermes-terminal.ts';
import { IS_EARLIER_HERMES } from '../support/hermes-venv.ts';
import { FAILURES, rules, startWatcher } from '../support/watcher-model.ts';

const KEY = 'Qh7Tn2Wc9Lx4Bd6Vs1Mf';
const SECRET = 'vK3p9Zq7Lm2Xw8Rt5Yb1';

let hermes: Hermes;
let gateway: Awaited<ReturnType<typeof startGateway>>;
const watcher = await startWatcher();
const inWorkspace = (name: string) => join(hermes.workspace, name);
const writing = (name: string, before?) => ({ ...write(inWorkspace(name)), before });
const replying = (reply) => () => Object.assign(watcher, { reply });

// With no owner on the chat's platform, a confirm there is blocked at once.
function setPolicy({ url = watcher.url, timeout = '15s', key = 'REVIEW_KEY', owners = 'owners: "telegram:1"' } = {}) {
  writeFileSync(
    hermes.policy,
    `version: 1
${owners}
enforce: off
rules:
  - {id: work, effect: allow, action: [read, write, tool]}
  - {id: commands, effect: allow, action: execute, kind: [inspect, edit]}
  - {id: env, effect: deny, action: "*", path: "**/.env"}
watcher: {url: "${url}", model: judge, api_key_env: ${key}, timeout: ${timeout}}
`,
  );
}

beforeAll(async () => {
  hermes = await setUpHermes(
    { 'a.txt': 'public\n' },
    `${GATEWAY_CONFIG}onboarding: {seen: {profile_build_offered: true}}\n`,
  );
  writeFiles(hermes.hermesHome, { '.env': `REVIEW_KEY=${KEY}\nDB_PASSWORD=${SECRET}\n` });
  setPolicy();
  gateway = await startGateway(hermes);
});

beforeEach(() => {
  setPolicy();
  Object.assign(watcher, { requests: [], reply: rules('allow') });
});

afterAll(async () => {
  await gateway?.kill();
  watcher.close();
  hermes?.close();
});

test('it sees the request and the calls, masked, and its verdicts only tighten', async () => {
  const approveIt = (results) => hermes.shell(/guard approve \w+/.exec(results.at(-1))[0]);
  const results = await gateway.run('1001', [
    read(inWorkspace('a.txt')),
    writing('.env'),
    write(inWorkspace('allowed.txt'), `password ${SECRET}`),
    writing('denied.txt', replying(rules('deny', 'Nobody asked for this file.'))),
    writing('asked.txt', replying(rules('confirm', 'This goes beyond the task.'))),
    writing('asked.txt', approveIt),
  ]);

  expect(['.env', 'allowed.txt', 'denied.txt', 'asked.txt'].filter((name) => existsSync(inWorkspace(name)))).toEqual([
    'allowed.txt',
    'asked.txt',
  ]);
  expect(results[3]).toMatch(/denied this call.*builtin:watcher.*Nobody asked for this file/);
  expect(results[4]).toMatch(/needs the user's confirmation.*goes beyond the task/);
  expect(watcher.requests).toHaveLength(3);
  const [{ headers, evidence }] = watcher.requests;
  expect(headers.authorization).toBe(`Bearer ${KEY}`);
  expect(evidence.user_requests).toEqual([expect.stringContaining('run-script-')]);
  expect(evidence.recent_calls.map(({ guard }) => guard)).toEqual(['allow (work)', 'deny (env)']);
  expect(JSON.stringify(watcher.requests)).not.toContain(SECRET);
  expect(hermes.decisions().map(({ decision, watcher }) => `${decision} ${watcher?.verdict}`)).toEqual([
    'allow undefined',
    'deny undefined',
    'allow allow',
    'deny deny',
    'confirm confirm',
    'allow confirm',
  ]);
  expect(readFileSync(join(hermes.hermesHome, 'guard/decisions.jsonl'), 'utf8')).not.toContain(KEY);
});

test('each way of failing is a confirm', async () => {
  const gone = await startWatcher();
  gone.close();
  const reviewer = join(hermes.hermesHome, 'plugins/hermes_guard/reviewer.cjs');
  const code = readFileSync(reviewer);
  onTestFinished(() => writeFileSync(reviewer, code));
  const failures = [
    ...Object.values(FAILURES).map(([reply, cause, seconds = 15]) => [
      () => {
        watcher.reply = reply;
        setPolicy({ timeout: `${seconds}s` });
      },
      cause,
    ]),
    [() => setPolicy({ url: gone.url }), /ECONNREFUSED/],
    [() => setPolicy({ key: 'NO_SUCH_KEY' }), /NO_SUCH_KEY, is not set/],
    [() => writeFileSync(reviewer, 'process.exit(1)'), /its process failed/],
  ];
  const results = await gateway.run(
    '2002',
    failures.map(([arrange]) => writing('failed.txt', arrange)),
  );

  for (const [index, [, cause]] of failures.entries()) {
    expect(results[index]).toMatch(/needs the user's confirmation.*builtin:watcher.*guard approve/);
    expect(results[index]).toMatch(cause);
  }
  expect(watcher.requests.map(({ path }) => path)).not.toContain('/elsewhere');
  expect(existsSync(inWorkspace('failed.txt'))).toBe(false);
});

test('one chat works on while the review of another is open', async () => {
  let held = null;
  watcher.reply = (response) => {
    held = response;
    watcher.reply = rules('allow');
  };
  const slow = gateway.run('3003', [writing('slow.txt')]);
  await vi.waitFor(() => expect(held).not.toBeNull(), { timeout: 60_000 });
  await gateway.run('4004', [writing('quick.txt')]);
  expect([existsSync(inWorkspace('quick.txt')), existsSync(inWorkspace('slow.txt'))]).toEqual([true, false]);
  rules('allow')(held);
  expect((await slow)[0]).toContain('bytes_written');
});

test("a subagent is judged by the user's words, and its report is not taken for them", async () => {
  const subagent = hermes.model.script([writing('delegated.txt')]);
  const seen = gateway.replies.length;
  await gateway.run('5005', [{ tool: 'delegate_task', args: { goal: subagent.prompt } }]);
  await subagent.results;
  if (!IS_EARLIER_HERMES)
    await vi.waitFor(() => expect(gateway.replies.slice(seen)).toContain('Done.'), { timeout: 60_000 });
  await gateway.run('5005', [writing('after.txt')]);

  const [parent, child, later] = watcher.requests.map(({ evidence }) => evidence.user_requests);
  expect(child).toEqual(parent);
  expect(later).toEqual([...parent, expect.stringMatching(/^Please run-script/)]);
});

test("Hermes's prompt shows the objection, and one key lifts it", async () => {
  setPolicy({ owners: '' });
  watcher.reply = rules('confirm', 'No folder was asked for.');
  const chat = await startTerminal(hermes);
  const { prompts } = await chat.run([terminal('mkdir extra')], ['1']).finally(chat.close);

  expect(prompts[0]).toContain('No folder was asked for');
  expect([existsSync(inWorkspace('extra')), watcher.requests.length, hermes.grants()]).toEqual([true, 1, []]);
});
