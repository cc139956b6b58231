import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { callOf } from '../../src/gate/request.ts';
import { homeForTest, outcome, rules } from '../support/decide.ts';

const deny = (more) => rules(`effect: deny, action: read, ${more}`);
const faults = (home) => home.judge.faults().join('\n').replaceAll(`${home.locations.hermesHome}/`, '');

// biome-ignore format: one case a line
test.each([
  ['rule: []', ':1:1: unknown key "rule"; did you mean "rules"?'],
  ['version: 2', ':1:10: this Guard reads only "version: 1"'],
  ['# nothing yet', ': is empty; delete it and run "guard init"'],
  ['- a', 'expected "key: value" lines here'],
  ['rules:\n\t- id: a', 'indent with spaces'],
  ['rules: []\nrules: []', ':2:1: Map keys must be unique; keep one'],
  ['rules: []\nRules: []', '"rules" is given twice'],
  ['__proto__: {}', 'unknown key "__proto__"'],
  ['channels: { cli: { read: alow } }', 'unknown effect "alow"; did you mean "allow"?'],
  ['channels: { "*": { read: deny } }', 'for all of them use defaults.global'],
  ['channels: { cli: { execute: deny, terminal: allow } }', 'are the same action; keep one'],
  [rules('effect: deny'), '"action" is missing; add it'],
  [rules('effect: deny, action: wirte'), 'unknown action "wirte"; did you mean "write"?'],
  [deny('paths: /a'), 'unknown key "paths"; did you mean "path"?'],
  [deny('path: []'), 'this is empty; give it a value'],
  [deny('path: ~'), 'a lone ~ needs quotes'],
  [deny('path: .env'), 'for that name in any folder, write "**/.env"'],
  [deny('path: $HOME/a'), 'write "~/a"'],
  [deny('path: **/a'), 'put quotes around a value that starts with *'],
  [deny('path: "/a, ~/b"'), 'this is read as one path; write a list as [a, b]'],
  [deny('path: "/{a, b}"'), 'a space in braces is part of the name'],
  [deny('path: "/{a"'), 'braces must pair up'],
  [deny(`path: "/${'{a,b}'.repeat(30)}"`), 'more than 256 alternatives'],
  [deny('channel: "sms, slack"'), 'this is read as one name'],
  [deny('channel: sms.'), 'a channel is one platform name'],
  ['version:\u00a01\nrules: []', 'holds a non-breaking space'],
  ['```yaml\nversion: 1\n```', 'remove a ``` line'],
  [deny('host: "https://a.example/x"'), 'write "a.example"'],
  [deny(`command: "echo 'a"`), 'a quote is not closed'],
  [deny('enabled: maybe'), 'expected true or false'],
  [`${deny('')}  - { id: a, effect: allow, action: read }`, ':3:11: another rule has the id "a"; rename one'],
  [Buffer.from('\ufeffversion: 1', 'utf16le'), 'save it as UTF-8'],
])('%j denies everything, and says: %s', (policy, message) => {
  const { decision, reason } = homeForTest({ policy }).check('read_file', { path: 'x' });
  expect([decision, reason]).toEqual(['deny', expect.stringContaining(message)]);
});

test('the errors of all files come at once, each with its line', () => {
  const home = homeForTest({
    policy: 'rules:\n  - id: a\n    effect: block\n    action: [read, wirte]\n',
    files: { '~/.hermes/guard-policy.d/sms.yaml': deny('channel: cli'), '~/.hermes/guard-policy.d/irc.yaml': '' },
    links: { '~/.hermes/guard-policy.d/slack.yaml': 'gone' },
  });
  expect(faults(home).split('\n')).toEqual([
    'guard-policy.yaml:3:13: unknown effect "block"; use one of: allow, confirm, deny',
    '        effect: block',
    '                ^^^^^',
    'guard-policy.yaml:4:20: unknown action "wirte"; did you mean "write"?',
    '        action: [read, wirte]',
    '                       ^^^^^',
    'guard-policy.d/irc.yaml: is empty; delete it, or write "version: 1" in it',
    'guard-policy.d/slack.yaml: is a link to nothing; repair or delete it',
    'guard-policy.d/sms.yaml:2:51: this file is for sms alone; remove "channel", or move the rule',
    '      - { id: a, effect: deny, action: read, channel: cli }',
    '                                                      ^^^',
  ]);
});

test.each([
  ['a BOM and CRLF', '\ufeffrules:\r\n  - id: a\r\n    effect: deny\r\n    action: read\r\n'],
  ['CR line ends', '# mine\rrules:\r  - id: a\r    effect: deny\r    action: read\r'],
  ['other letter case', 'Rules: [{ ID: a, Effect: DENY, Action: Read, Channel: CLI }]'],
  ['one rule for a list', 'rules: { id: a, effect: deny, action: read }'],
  ['empty entries', 'channels:\nrules:\n  -\n  - { id: a, effect: deny, action: [read, ""], reason: }'],
  ['a lone ~ in a list', deny('path: [/srv, ~]')],
  ['anchors', 'rules: [&b { id: b, effect: allow, action: read }, { <<: *b, id: a, effect: deny }]'],
])('a policy with %s means the same', (_, policy) => {
  expect(outcome(homeForTest({ policy }), 'read x')).toBe('deny a');
});

test('a channel file that an editor saved as text is not passed over', () => {
  const home = homeForTest({ policy: 'version: 1', files: { '~/.hermes/guard-policy.d/sms.yaml.txt': deny('') } });
  expect(faults(home)).toBe('guard-policy.d/sms.yaml.txt: is not read under this name; remove ".txt" from it');
});

test("a request's keys may be in another letter case", () => {
  const request = { Tool: 'read_file', ARGS: { path: 'a' }, Channel: 'sms', sessionId: 's1' };
  expect(callOf(request, '/')).toMatchObject({
    tool: 'read_file',
    args: { path: 'a' },
    channel: 'sms',
    sessionId: 's1',
  });
});

const ALPHA_POLICY = `version: 1
defaults:
  global: { read: deny, write: deny, patch: deny, terminal: confirm }
channels:
  cli: { read: allow, write: confirm, terminal: deny }
rules:
- { id: work, action: [read, write], channel: [cli], path: ~/code/**, effect: allow, except: ['~/code/**/keys/**'] }
- { id: lock, action: write, channel: ['*'], path: '**/*.lock', effect: deny, enabled: true }
`;
const alphaGrant = (name, lifetime, session) => `- id: ${name}
  action: [write]
  channel: [cli]
  path: ~/${name}
  effect: allow
  lifetime: ${lifetime}
  session_id: ${session}
  created_at: '${new Date().toISOString().replace('Z', '123+00:00')}'
`;

test.each([
  ['write a', 'allow work'],
  ['read a/b/keys/c', 'deny work#except'],
  ['write a.lock', 'deny lock'],
  ['run frobnicate', 'deny channel-default:cli:execute'],
  ['write ~/kept', 'allow grant:kept'],
  ['write ~/mine', 'allow grant:mine'],
  ['write ~/lost', 'confirm channel-default:cli:write'],
])("with the alpha's files, %s is %s", (request, expected) => {
  const grants = [
    alphaGrant('kept', 'permanent', 'null'),
    alphaGrant('mine', 'session', 's1'),
    alphaGrant('lost', 'session', 'null'),
  ];
  const home = homeForTest({
    policy: ALPHA_POLICY,
    files: { '~/.hermes/guard-grants.yaml': `version: 1\ngrants:\n${grants.join('')}` },
  });
  expect(outcome(home, request, { sessionId: 's1' })).toBe(expected);
});

const text = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const fits = (name, yaml) =>
  new Ajv({ strict: true, allowUnionTypes: true }).validate(
    JSON.parse(text(`dist/guard-${name}.schema.json`)),
    parse(yaml),
  );

test('the JSON Schemas accept the examples, and refuse typos', () => {
  expect([text('examples/guard-policy.yaml'), ALPHA_POLICY].map((yaml) => fits('policy', yaml))).toEqual([true, true]);
  for (const name of ['cron', 'telegram'])
    expect(fits('channel', text(`examples/guard-policy.d/${name}.yaml`))).toBe(true);
  for (const yaml of [
    'rule: []',
    'version: 2',
    deny('paths: /a'),
    deny('kind: nice'),
    deny('path: []'),
    rules('effect: deny'),
  ]) {
    expect([yaml, fits('policy', yaml)]).toEqual([yaml, false]);
  }
});
