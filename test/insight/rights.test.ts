import { existsSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { locate } from '../../src/core/locations.ts';
import { runExpectations } from '../../src/insight/expectations.ts';
import { lintPolicy } from '../../src/insight/lint/lint.ts';
import { writeStarter } from '../../src/policy/starter.ts';
import { homeForTest, outcome, rules } from '../support/decide.ts';

afterEach(vi.unstubAllEnvs);

test.each([
  ['~/code/shop', '~/.hermes', ''],
  ['~', '~/.hermes/profiles/work', 'work'],
  ['/', '~/else{where}', 'telegram'],
  ['/tmp/no-such-project', '~/.hermes', 'unknown'],
  ['~/[x]{a,b}*? "$&\\', '~/.hermes', 'cron'],
])('the starter for %s in %s is clean and passes, with the local channel %j', (workspace, hermesHome, channel) => {
  vi.stubEnv('HERMES_GUARD_CHANNEL', channel);
  const home = homeForTest({ files: { '.env': '' }, git: true });
  const locations = locate({ hermesHome }, home.env);
  writeStarter(locations, home.path(workspace));
  expect(lintPolicy(locations)).toEqual([]);
  expect(runExpectations(locations).map(({ passed }) => passed)).toEqual([true, true, true, true]);
});

test('tests take the fields of guard check, and one that cannot be run never passes', () => {
  const home = homeForTest({
    policy: `${rules('effect: deny, action: read, path: "**/.env"', 'effect: allow, action: tool, user: "7"')}tests:
  - { command: cat .env, cwd: ~/code/shop, Expect: DENY, rule: a }
  - { tool: read_file, args: { path: /srv/.env }, expect: deny }
  - { tool: read_file, args: '{"path": "/srv/.env"}', expect: deny }
  - { tool: memory, user: 7, session_id: s, expect: allow }
  - { host: a.example, expect: confirm }
  - { command: cat /srv/.env, expect: deny, rule: b }
  - { tool: read_file, expect: deny }
  - { path: /srv/.env, expect: deny }
`,
    files: { '~/.hermes/guard-policy.d/slack.yaml': 'defaults: { tool: deny }\ntests: { tool: memory, expect: deny }' },
  });
  const failed = runExpectations(home.locations).filter(({ passed }) => !passed);
  expect(failed.map(({ line, decision }) => `${line} ${decision}`)).toEqual(['10 deny', '11 error', '12 error']);
  const { status, stdout } = home.guard('policy', 'test');
  expect(status).toBe(1);
  expect(stdout).toContain('guard-policy.yaml:10: expected deny by b, got deny by a');
  expect(stdout).toContain('6 passed, 3 failed.');
  expect(existsSync(home.locations.log)).toBe(false);
});

test('grants play no part in tests', () => {
  const home = homeForTest({
    policy: 'tests: { action: read, path: /srv/a, expect: confirm }',
    files: { '~/.hermes/guard-grants.yaml': 'grants: { id: g, action: read, lifetime: persistent }' },
  });
  expect(outcome(home, 'read /srv/a')).toBe('allow grant:g');
  expect(home.guard('policy', 'test').status).toBe(0);
});

test('show gives the rights in the order that decides, without overruled allowances', () => {
  const home = homeForTest({
    policy: `channels: { slack: { execute: allow } }\n${rules(
      'effect: allow, action: [read, network], path: "/srv/**", except: "/srv/\\e[2J", channel: slack',
      'effect: allow, action: read, path: "/etc/a", user: "7"',
      'effect: deny, action: read, path: /etc, channel: slack',
    )}`,
  });
  const { stdout } = home.guard('policy', 'show', '--channel', 'Slack');
  expect(stdout).toContain(`  Read files
    deny     /srv/\\x1b[2J  [a#except]
    deny     /etc  [c]
    allow    /srv and below  [a]
    confirm  everything else  [guard-fallback-confirm]`);
  expect(stdout).toMatch(/allow +commands that only inspect.*\n +confirm +everything else/);
  expect(stdout.match(/\[a\]/g)).toHaveLength(1);
  const { channels } = JSON.parse(home.guard('policy', 'show', '--json').stdout);
  expect(channels.map(({ channel }) => channel)).toEqual(['cli', 'slack', '*']);
  expect(channels[0].actions[0].rights[0]).toEqual({ verdict: 'allow', what: '/etc/a (only for sender 7)', rule: 'b' });
});

test.each(['show', 'lint', 'test'])('policy %s fails without a sound policy, and the agent may run it', (name) => {
  const home = homeForTest();
  expect(home.guard('policy', name)).toMatchObject({ status: 1, stderr: expect.stringContaining('guard init') });
  home.write({ [home.locations.policy]: 'tests: { command: ls, expect: alow }' });
  expect(home.guard('policy', name)).toMatchObject({ status: 1, stderr: expect.stringContaining('mean "allow"') });
  home.write({ [home.locations.policy]: rules('effect: allow, action: execute') });
  expect(outcome(home, `run guard policy ${name} --json`)).toBe('allow a');
  expect(outcome(home, 'run guard policy suggest --apply')).toBe('deny builtin:guard-command');
});
