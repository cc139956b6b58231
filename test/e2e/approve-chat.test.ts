import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type Hermes, STOPPED, setUpHermes, terminal, write } from '../support/hermes.ts';
import { GATEWAY_CONFIG, PROMPT, startGateway } from '../support/hermes-gateway.ts';
import { IS_EARLIER_HERMES } from '../support/hermes-venv.ts';

const [OWNER, STRANGER] = ['1001', '2002'];
const ANY = /./;

let hermes: Hermes;
let gateway: Awaited<ReturnType<typeof startGateway>>;
const outside = (name: string) => join(hermes.outside, name);
const codeIn = (result: string) => /guard approve (\w+)/.exec(result)[1];
const setPolicy = (text: string) => writeFileSync(hermes.policy, `version: 1\n${text}\n`);
const approvals = () => hermes.events().filter((entry) => entry.event === 'approve');

/** Runs a call that must be blocked with no prompt, and returns its code. */
async function blockedAtOnce(sender: string, step) {
  const seen = gateway.replies.length;
  const [result] = await gateway.run(sender, [step]);
  expect(result).toMatch(STOPPED);
  expect(gateway.replies.slice(seen).filter((reply) => PROMPT.test(reply))).toEqual([]);
  return codeIn(result);
}

beforeAll(async () => {
  hermes = await setUpHermes({ 'drafts/a.txt': 'a\n', 'report.pdf': 'marzipan' }, GATEWAY_CONFIG);
  gateway = await startGateway(hermes);
});

afterAll(async () => {
  await gateway?.kill();
  hermes?.close();
});

describe('with no owners listed', () => {
  beforeEach(() => setPolicy(''));

  test('a button answers the prompt', async () => {
    await gateway.run(STRANGER, [write(outside('button.txt'))], (prompt) => {
      expect(prompt).toMatch(/^\[buttons\].*Hermes Guard.*button\.txt/s);
      gateway.press('once');
    });
    expect(existsSync(outside('button.txt'))).toBe(true);
  });
});

describe('with owners listed', () => {
  beforeEach(() => setPolicy(`owners: ["stubchat:${OWNER}"]`));

  test("an owner's always is a grant in Guard's store, which /guard shows and revokes", async () => {
    const target = outside('always/a.txt');
    await gateway.run(OWNER, [write(target), write(target, 'again')], (prompt) => {
      expect(prompt).not.toContain('[buttons]');
      return gateway.say(OWNER, '/approve always', /approved/i);
    });
    expect(readFileSync(target, 'utf8')).toBe('again');
    expect(readFileSync(join(hermes.hermesHome, 'config.yaml'), 'utf8')).not.toContain('command_allowlist');
    expect(JSON.stringify(approvals().at(-1).by)).toContain(OWNER);

    const [id] = hermes.grants();
    expect(await gateway.say(OWNER, '/guard grants', ANY)).toContain(id);
    await gateway.say(STRANGER, `/guard revoke ${id}`, /owner/);
    expect(hermes.grants()).toEqual([id]);
    await gateway.say(OWNER, `/guard revoke ${id}`, /revoked/i);
    expect(hermes.grants()).toEqual([]);
  });

  test("in a shared thread a stranger's answers leave the prompt waiting for the owner's", async () => {
    const drafts = join(hermes.workspace, 'drafts');
    const [result] = await gateway.run(`${STRANGER}#shared`, [terminal(`rm -r ${drafts}`)], async (prompt) => {
      expect(prompt).toContain('1 file');
      for (const text of ['/approve', '/deny', ...(IS_EARLIER_HERMES ? [] : ['yes', 'always'])])
        await gateway.say(`${STRANGER}#shared`, text, /only an owner/);
      await gateway.say(`${STRANGER}#shared`, '/yolo', /yolo/i);
      await gateway.say(`${STRANGER}#shared`, '/yolo', /yolo/i);
      expect(existsSync(drafts)).toBe(true);
      await gateway.say(`${OWNER}#shared`, IS_EARLIER_HERMES ? '/approve' : 'yes', /approved/i);
    });
    expect(JSON.parse(result).exit_code).toBe(0);
    expect(existsSync(drafts)).toBe(false);
    expect(JSON.stringify(approvals().at(-1).by)).toContain(OWNER);
  });

  test('a button left from an earlier prompt does not count', async () => {
    setPolicy('');
    await gateway.run(`${OWNER}#old`, [write(outside('old/a.txt'))], () => gateway.press('deny'));
    setPolicy(`owners: ["stubchat:${OWNER}"]`);
    const [result] = await gateway.run(`${OWNER}#old`, [write(outside('old/b.txt'))], () => gateway.press('always'));

    expect(hermes.shell('guard pending')).toContain(codeIn(result));
    expect(existsSync(outside('old'))).toBe(false);
  });

  test('each call of a parallel batch gets its own answer', async () => {
    await gateway.run(OWNER, [[write(outside('first.txt')), write(outside('second.txt'))]], async () => {
      await gateway.say(OWNER, '/deny', /approval.*second\.txt/s);
      await gateway.say(OWNER, '/approve', /approved/i);
    });
    expect(['first.txt', 'second.txt'].filter((name) => existsSync(outside(name)))).toEqual(['second.txt']);
  });

  test("an owner's denial reaches the agent with its reason", async () => {
    const [result] = await gateway.run(OWNER, [write(outside('denied.txt'))], () =>
      gateway.say(OWNER, '/deny not today', /denied/i),
    );
    expect(result).toMatch(IS_EARLIER_HERMES ? /rejected/ : /rejected.*not today/s);
    expect(existsSync(outside('denied.txt'))).toBe(false);
  });

  test('a denial that is added while the prompt waits still holds', async () => {
    const [result] = await gateway.run(OWNER, [write(outside('late.txt'))], () => {
      setPolicy(`owners: ["stubchat:${OWNER}"]\nrules: [{id: frozen, effect: deny, action: write}]`);
      return gateway.say(OWNER, '/approve', ANY);
    });
    expect(result).toContain('frozen');
    expect(existsSync(outside('late.txt'))).toBe(false);
  });

  test('/guard works while a prompt waits, and its approval ends the wait', async () => {
    await gateway.run(OWNER, [write(outside('busy.txt'))], async (prompt) => {
      const [, code] = /Request (\w+)/.exec(prompt);
      await gateway.say(OWNER, '/guard pending', new RegExp(code));
      await gateway.say(OWNER, `/guard approve ${code} once`, /approved/i);
    });
    expect(existsSync(outside('busy.txt'))).toBe(true);
  });

  test("a stranger's own chat gets a code, which only an owner can approve", async () => {
    const step = write(outside('stranger.txt'));
    const code = await blockedAtOnce(STRANGER, step);
    await gateway.say(STRANGER, `/guard approve ${code}`, /owner/);
    expect(await blockedAtOnce(STRANGER, step)).toBe(code);

    await gateway.say(OWNER, `/guard approve ${code}`, /approved/i);
    await gateway.run(STRANGER, [step]);
    expect(existsSync(outside('stranger.txt'))).toBe(true);
  });

  test("the agent's text in a reply to /guard uploads nothing, and stays in its code block", async () => {
    await blockedAtOnce(STRANGER, terminal(`frobnicate '\`\`\`' MEDIA:${hermes.workspace}/report.pdf`));
    const reply = await gateway.say(OWNER, '/guard pending', /frobnicate/);
    await gateway.say(OWNER, '/guard status', ANY);

    expect(reply).toContain('report.pdf');
    expect(reply.match(/```/g)).toHaveLength(2);
    expect(gateway.replies.join()).not.toContain('[upload]');
  });

  test('a subagent gets a code, even for an owner', async () => {
    const rules = 'rules: [{id: tools, effect: allow, action: tool}]';
    setPolicy(`owners: ["stubchat:${OWNER}"]\n${rules}`);
    const seen = gateway.replies.length;
    const subagent = hermes.model.script([write(outside('delegated.txt'))]);
    await gateway.run(`${OWNER}#delegating`, [{ tool: 'delegate_task', args: { goal: subagent.prompt } }]);

    expect(hermes.shell('guard pending')).toContain(codeIn((await subagent.results)[0]));
    expect(gateway.replies.slice(seen).join()).not.toMatch(PROMPT);
  });

  test("anyone's /yolo turns a prompt into a block", async () => {
    await gateway.say(`${STRANGER}#yolo`, '/yolo', /yolo/i);
    await blockedAtOnce(`${OWNER}#yolo`, write(outside('yolo.txt')));
    expect(existsSync(outside('yolo.txt'))).toBe(false);
  });
});
