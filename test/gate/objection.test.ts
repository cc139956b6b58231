import { mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { approve } from '../../src/gate/approval/desk.ts';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { withObjections } from '../../src/gate/objection.ts';
import { ALL_SESSIONS, IDLE_DAYS, SessionStore } from '../../src/gate/session-store.ts';
import { callFor, homeForTest, rules } from '../support/decide.ts';

const LOOKALIKE = 'fetch g00gle.com';
const NO_GRANTS = { covering: () => [] };

describe('an objection', () => {
  test.each([
    ['allow', 'confirm', 'confirm builtin:x'],
    ['confirm', 'confirm', 'confirm builtin:x'],
    ['deny', 'confirm', 'deny global-default:read'],
    ['allow', 'deny', 'deny builtin:x'],
    ['deny', 'deny', 'deny builtin:x'],
  ])('on a default of %s, of %s, gives %s', (byDefault, verdict, expected) => {
    const home = homeForTest({ policy: `defaults: { global: { read: ${byDefault} } }` });
    const call = callFor(home, 'read x');
    const objections = [{ verdict, rule: 'builtin:x', reason: 'no' }];
    const [{ ruling }] = withObjections(home.judge.check(call).findings, objections, call, NO_GRANTS);
    expect(`${ruling.verdict} ${ruling.rule}`).toBe(expected);
    expect(ruling.remedy).toMatchObject(verdict === 'deny' ? { by: 'advice' } : { rules: ['builtin:x'] });
  });

  test('to a call that touches nothing is about its tool', () => {
    const objections = [{ verdict: 'confirm', rule: 'builtin:x', reason: 'no' }];
    expect(withObjections([], objections, { tool: 'todo' }, NO_GRANTS)).toMatchObject([
      { access: { names: ['todo'] }, ruling: { verdict: 'confirm' } },
    ]);
  });

  test.each(['allow', 'confirm'])('and a rule of %s are answered by one approval, for one call', (effect) => {
    const home = homeForTest({ policy: rules(`effect: ${effect}, action: network`) });
    const gate = new Gate(home.locations);
    const decide = () => gate.decide(callFor(home, LOOKALIKE));
    approve({ code: decide().pending.code, by: { channel: 'cli', local: true }, via: 'cli' }, {}, gate);
    expect([decide().verdict, decide().verdict]).toEqual(['allow', 'confirm']);
  });

  test('outranks a grant that does not name it, and leaves it unspent', () => {
    const home = homeForTest({ policy: 'version: 1' });
    issueGrant({ host: ['*'], lifetime: 'once' }, home.locations);
    const gate = new Gate(home.locations);
    const verdicts = [LOOKALIKE, 'fetch example.com'].map((request) => gate.decide(callFor(home, request)).verdict);
    expect(verdicts).toEqual(['confirm', 'allow']);
  });

  test.each([
    ['version: 1', 'builtin:lookalike-host'],
    [rules('effect: confirm, action: execute'), 'a'],
  ])('is shown beside the other stops of %j', (policy, rule) => {
    const report = homeForTest({ policy }).check('terminal', { command: 'curl g00gle.com paypa1.com' });
    expect(report).toMatchObject({ rule, reason: expect.stringMatching(/like google.com.*like paypal.com/) });
  });

  test('is the last step of the explanation', () => {
    const home = homeForTest({ policy: rules('effect: allow, action: network') });
    const call = callFor(home, LOOKALIKE);
    expect(home.judge.explain(call, home.judge.check(call).findings[0]).slice(-2)).toMatchObject([
      { step: 'allow rules', decided: false },
      { step: 'screens', decided: true },
    ]);
  });
});

describe('the session store', () => {
  const NOTES = { name: 'notes', schema: v.array(v.string()), initial: [] };
  const ONE = { channel: 'cli', sessionId: '../one' };

  function stored() {
    const { locations } = homeForTest();
    const store = new SessionStore(locations);
    store.update(ONE, NOTES, () => ['a']);
    const folder = join(locations.sessions, readdirSync(locations.sessions)[0]);
    return { locations, store, folder, file: join(folder, 'notes.json') };
  }

  test('keeps each session apart, for its user alone', () => {
    const { locations, file } = stored();
    const holders = [ONE, { channel: 'cli', sessionId: 'two' }, { channel: 'cli' }, ALL_SESSIONS];
    expect(holders.map((holder) => new SessionStore(locations).read(holder, NOTES))).toEqual([['a'], [], [], []]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test('is closed to the agent', () => {
    const home = homeForTest({ policy: rules('effect: allow, action: "*"') });
    const path = join(home.locations.sessions, 'all/notes.json');
    expect(home.check('write_file', { path, content: '' }).rule).toBe('builtin:guard-files');
  });

  test.each(['', '{', '{"version":1,"value":[1]}', '{"version":2,"value":[]}'])('refuses the file %j', (text) => {
    const { store, file } = stored();
    writeFileSync(file, text);
    expect(() => store.update(ONE, NOTES, () => [])).toThrow(`${file} is damaged`);
  });

  test('refuses too much, and loses nothing', () => {
    const { store } = stored();
    expect(() => store.update(ONE, NOTES, () => ['x'.repeat(300_000)])).toThrow('too large');
    expect(store.read(ONE, NOTES)).toEqual(['a']);
  });

  test('forgets an idle session once others have been used', () => {
    const { store, folder, locations } = stored();
    const longAgo = new Date(Date.now() - (IDLE_DAYS + 1) * 86_400_000);
    mkdirSync(join(locations.sessions, ALL_SESSIONS));
    for (const path of [folder, join(locations.sessions, ALL_SESSIONS)]) utimesSync(path, longAgo, longAgo);
    store.update({ channel: 'cli', sessionId: 'two' }, NOTES, () => ['b']);
    // So far, the clock may merely have jumped.
    expect(store.read(ONE, NOTES)).toEqual(['a']);
    store.update({ channel: 'cli', sessionId: 'three' }, NOTES, () => ['c']);
    expect(store.read(ONE, NOTES)).toEqual([]);
    expect(readdirSync(locations.sessions)).toContain(ALL_SESSIONS);
  });
});
