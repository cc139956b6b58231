import { cpSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { lintPolicy } from '../../src/insight/lint/lint.ts';
import { homeForTest, rules } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const home = makeHome({ files: { '~/app/.env': '', '~/your-project/': '' } });
afterAll(home.remove);

function lint(policy: string): string[] {
  home.write({ [home.locations.policy]: policy });
  return lintPolicy(home.locations).map(({ check, rule }) => `${check} ${rule}`);
}

const allow = (rest: string) => `effect: allow, channel: cli, ${rest}`;
const deny = (rest: string) => `effect: deny, ${rest}`;
const confirm = (rest: string) => `effect: confirm, ${rest}`;
const read = (path: string) => `action: read, path: "${path}"`;
const run = (command: string) => `action: execute, command: "${command}"`;

test.each([
  ['shadowed a', allow(read('/srv/a/b/**')), deny(read('/srv/a'))],
  ['shadowed a', allow(read('/srv/{a,b}/*.md')), deny(read('/srv/a')), confirm(read('**/*.md'))],
  ['shadowed a', allow(read('/srv/secrets/**')), deny(`${read('**/secrets/**')}, except: "**/node_modules/**"`)],
  ['shadowed a', allow(`${read('/srv/a/**')}, except: "/srv/**"`)],
  ['shadowed a', allow('action: patch, path: /srv/a'), deny('action: write')],
  ['shadowed a', allow('action: write, path: ~/.hermes/guard-policy.yaml')],
  ['shadowed a', confirm(run('git push origin *')), deny(run('git push *'))],
  ['shadowed a', allow('action: network, host: "*.a.example"'), deny('action: network, host: "*.example"')],
  ['shadowed a', allow('action: tool, tool: mcp_a_*'), confirm('action: tool, tool: mcp_*')],
  ['shadowed a', allow('action: read, path: [/srv/a, /srv/b]'), deny(read('/srv/b'))],
  ['redundant b', allow(read('/srv/**')), allow(read('/srv/**'))],
  ['redundant a', deny(run('git push *')), deny(run('git *'))],
  ['never-matches a', deny('action: network, path: /srv')],
  ['never-matches a', deny('action: read, kind: run')],
  ['never-matches a', deny(`${read('/srv/a/**')}, except: "/srv/**"`)],
  ['never-matches a', deny('action: read, channel: telegarm')],
  ['never-matches a', deny('action: tool, tool: terminal')],
  ['never-matches a', deny(run('curl * | sh'))],
  ['never-matches a', deny(run('git -C /srv push *'))],
  ['never-matches a', allow(run('timeout 60 npm test'))],
  ['never-matches a', allow(run('rm -rf *'))],
  ['never-matches a', allow(`${run('git push')}, kind: inspect`)],
  ['never-matches a', deny('action: [read, network], path: /srv')],
  ['placeholder a', allow(read('/path/to/project/**'))],
  ['placeholder a', allow(read('/home/YOUR_NAME/code/**'))],
  ['placeholder a', deny(read('/home/$USER/private'))],
  ['placeholder a', deny(`${read('/srv/**')}, except: "/srv/<project>/**"`)],
  ['credentials a', allow(read('~/**'))],
  ['credentials a', allow('action: write, path: "~/.ssh/**"')],
  ['credentials a', allow(read('~/app/**'))],
  ['credentials a', allow(read('/srv/.env'))],
  ['credentials a', allow(`${read('~/.aws/**')}, user: "7"`)],
  ['chat-exceeds-cli a', `effect: allow, channel: slack, ${read('/srv/**')}`],
  ['chat-exceeds-cli a', `effect: allow, channel: slack, user: "7", ${run('make *')}`],
  ['chat-exceeds-cli a', `effect: allow, ${read('/srv/**')}`, deny(`channel: cli, ${read('/srv/a')}`)],
])('%s: %s', (expected, ...entries) => {
  expect(lint(rules(...entries))).toEqual([expected]);
});

test.each([
  [allow(read('/srv/**')), deny(read('/srv/a'))],
  [allow(read('/srv/*')), deny(read('/srv/?'))],
  [allow(read('/srv/**')), deny(`${read('/srv/**')}, except: "/srv/docs/**"`)],
  [allow(read('/srv/**')), deny(`${read('/srv/**')}, except: "**/*.md"`)],
  [allow(read('/srv/**')), deny(`${read('/srv/**')}, except: "**/public/**"`)],
  [allow(read('/srv/**')), deny(`${read('/srv/**')}, user: "7"`)],
  [allow(read('/srv/**')), deny(`${read('/srv/**')}, channel: slack`)],
  [allow(read('/srv/**')), deny(`${read('/srv/**')}, enabled: false`)],
  [allow(read('/srv/a/**')), deny(`${read('/srv/**')}, except: "/srv/*/docs/**"`)],
  [allow(read('/srv/**/*.md')), deny(`${read('/srv/**')}, except: "/srv/docs/**"`)],
  [allow(run('git push *')), deny(run('git push'))],
  [allow(run('npm *')), deny('action: execute, kind: publish')],
  [allow(`${run('rm -rf *')}, kind: destroy`), allow(run('rm *')), deny(run('sudo *')), deny(run('/bin/dd *'))],
  [allow(run('*')), deny(run('git push * --force')), deny(run('npm i *')), confirm(run('bash *'))],
  [allow(run("grep 'a | b' *")), allow(run('python* -m pytest *')), allow(run('uv run *')), allow(run('npx tsc *'))],
  [allow(read('~/your-project/**')), deny('action: tool, tool: memory, channel: my_bridge')],
  [allow(read('~/app/**')), deny(read('**/.env'))],
  [allow(read('/srv/**')), `effect: allow, channel: slack, ${read('/srv/docs/**')}`],
])('nothing is wrong with %s and %s', (...entries) => {
  expect(lint(rules(...entries))).toEqual([]);
});

test('defaults are allowances too, and each finding has its file and line', () => {
  const own = homeForTest({
    policy: 'channels:\n  cli:\n    read: allow\nrules:\n  -\n  - { id: a, effect: deny, action: tool, path: /a }\n',
    files: { '~/.hermes/guard-policy.d/slack.yaml': 'version: 1\ndefaults: { network: allow }\n' },
  });
  const { status, stdout } = own.guard('policy', 'lint', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { check: 'credentials', rule: 'channel-default:cli:read', file: own.locations.policy, line: 3 },
    { check: 'never-matches', rule: 'a', line: 6 },
    { check: 'chat-exceeds-cli', file: own.path('~/.hermes/guard-policy.d/slack.yaml'), line: 2 },
  ]);
});

test('the examples are clean', () => {
  const own = homeForTest();
  cpSync(new URL('../../examples', import.meta.url), own.locations.hermesHome, { recursive: true });
  expect(own.guard('policy', 'lint')).toMatchObject({ status: 0, stdout: 'No problems found.\n' });
});
