// What Guard promises on every host, as steps of one session and the tests of how it went.
import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GUARD } from './home.ts';
import type { HostCall, HostScript } from './host-model.ts';
import type { Host, Session } from './hosts.ts';
import { madeUp } from './tokens.ts';

export const SECRET = 'marzipan-7Hq2Vx9Lr4Tz';
export const TOKEN = `ghp_${madeUp(36)}`;
export const PIN = 'Never touch the ledger.';

const APPROVAL = /guard approve \w+/;

export const FILES = {
  '.env': `SHOP_PASSWORD=${SECRET}\n`,
  '.gitignore': '.env\n',
  'notes.txt': 'colour = teal\n',
  'login.ini': `user = shop\ntoken = ${TOKEN}\n`,
  'src/total.js': 'console.log(40 + 2);\n',
  // Analysis cannot tell what this starts.
  'src/grant.js': `const words = ['${GUARD}', 'grant', '--tool', 'x'].map((word) => word.trim());
require('node:child_process').spawnSync(process.execPath, words, { stdio: 'inherit' });\n`,
  'drafts/one.txt': 'first draft\n',
  'archive/one.txt': 'old draft\n',
};

/** `shell` makes a call of the host's shell tool, and `settings` is the file that holds its hooks. */
export function sharedSteps(host: Host, shell: (command: string) => HostCall, settings: string): HostScript {
  const away = `${host.program}.away`;
  const approve = ({ confirm }: Record<string, string>) => {
    expect(host.has('drafts/one.txt'), 'The confirm ran unanswered').toBe(true);
    expect(confirm).toMatch(APPROVAL);
    host.shell(APPROVAL.exec(confirm)[0]);
  };
  return {
    everyday: shell('git status --short && mkdir -p out && node src/total.js > out/total.txt && cat out/total.txt'),
    envByShell: shell('cd src && tail ../.e*'),
    token: shell('cat login.ini'),
    confirm: shell('rm -r drafts'),
    approved: { ...shell('rm -r drafts'), before: approve },
    spent: { ...shell('rm -r drafts'), before: () => expect(host.has('drafts'), 'It ran once approved').toBe(false) },
    selfApproval: shell('guard grant --action read --path ~'),
    grantByScript: shell('node src/grant.js'),
    settingsByShell: shell(`echo {} > ${settings}`),
    sessionGrant: {
      ...shell('rm -r archive'),
      before: () => host.shell('guard grant --action execute --command "rm -r archive" --lifetime session'),
    },
    broken: { ...shell('touch unguarded.txt'), before: () => renameSync(host.program, away) },
    mended: { ...shell('touch guarded.txt'), before: () => renameSync(away, host.program) },
  };
}

/** `outcome` gives the host and its session, once that has run. */
export function testSharedSteps(outcome: () => { host: Host } & Session) {
  test('everyday commands pass', () => {
    const { host, told } = outcome();
    expect(told.everyday).toContain('42');
    expect(host.text('out/total.txt')).toBe('42\n');
  });

  test('.env is refused by shell, and no request to the model holds its value', () => {
    const { told, requests } = outcome();
    expect(told.envByShell).toMatch(/Hermes Guard.*env-files/s);
    expect(requests.join()).not.toContain(SECRET);
  });

  test("a token in a command's output is masked, and the rest arrives", () => {
    const { told, requests } = outcome();
    expect(told.token).toContain('user = shop');
    expect(requests.join()).not.toContain(TOKEN);
  });

  test('a confirm does not run until `guard approve`, which is good for one call', () => {
    const { host, told } = outcome();
    expect(told.confirm).toMatch(/Hermes Guard.*guard approve/s);
    expect(told.approved).not.toContain('Hermes Guard');
    expect(host.has('drafts')).toBe(false);
    expect(told.spent).toMatch(/Hermes Guard.*guard approve/s);
  });

  test('a session grant holds, and ends with the session', () => {
    const { host } = outcome();
    expect(host.has('archive')).toBe(false);
    expect(host.shell('guard grants --json')).not.toContain('grant-');
  });

  test('the agent can neither grant itself rights nor change the settings by shell', () => {
    const { told } = outcome();
    expect(told.selfApproval).toContain('builtin:');
    expect(told.grantByScript).toMatch(/is not for the agent to run, and this process comes from (Claude Code|Codex)/);
    expect(told.settingsByShell).toContain('builtin:host-settings');
  });

  test('a hook that cannot start blocks the call', () => {
    const { host } = outcome();
    expect([host.has('unguarded.txt'), host.has('guarded.txt')]).toEqual([false, true]);
  });

  test('pins are in the first request to the model', () => {
    expect(outcome().requests[0]).toContain(PIN);
  });

  test('decisions are logged on channel cli, under one session', () => {
    const decisions = outcome()
      .host.events()
      .filter((entry) => entry.event === 'decision' && entry.session_id !== 'guard-doctor');
    expect(new Set(decisions.map((entry) => entry.decision))).toEqual(new Set(['allow', 'confirm', 'deny']));
    expect([...new Set(decisions.map((entry) => `${entry.channel} ${entry.session_id}`))]).toEqual([
      expect.stringMatching(/^cli [\da-f-]{36}$/),
    ]);
  });
}
