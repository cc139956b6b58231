import { expect, test } from 'vitest';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { homeForTest, outcome, rules } from '../support/decide.ts';

const [ALLOW, CONFIRM, DENY] = ['allow', 'confirm', 'deny'].map((effect) => `effect: ${effect}, action: "*"`);
const global = (verdict) => `defaults: { global: { "*": ${verdict} } }\n`;
const cli = (verdict) => `channels: { cli: { "*": ${verdict} } }\n`;
const ANY = { action: ['*'] };

// biome-ignore format: one case a line
test.each([
  ['a built-in denial beats a rule and a grant', rules(ALLOW), ANY, 'write ~/.hermes/.env', 'deny builtin:hermes-files'],
  ['deny beats confirm and allow', rules(ALLOW, CONFIRM, DENY), null, 'read x', 'deny c'],
  ['whatever their order', rules(DENY, CONFIRM, ALLOW), null, 'read x', 'deny a'],
  ['deny beats a grant that names it', rules(DENY), { ...ANY, rule: ['a'] }, 'read x', 'deny a'],
  ['deny beats a more specific allow', rules(DENY, `${ALLOW}, path: ~/code/shop/x`), null, 'read x', 'deny a'],
  ['except on an allow rule denies', rules(`${ALLOW}, except: "**/x"`), ANY, 'read x', 'deny a#except'],
  ['except on a confirm rule denies', rules(`${CONFIRM}, except: "**/x"`), null, 'read x', 'deny a#except'],
  ['except denies on its channels alone', rules(`${ALLOW}, channel: sms, except: "**/x"`, ALLOW), null, 'read x', 'allow b'],
  ['except on a deny rule narrows', rules(`${DENY}, except: "**/x"`, ALLOW), null, 'read x', 'allow b'],
  ['confirm beats a grant', rules(CONFIRM, ALLOW), ANY, 'read x', 'confirm a'],
  ['unless the grant names it', rules(CONFIRM), { ...ANY, rule: ['a'] }, 'read x', 'allow grant'],
  ['each confirm rule must be named', rules(CONFIRM, CONFIRM), { ...ANY, rule: ['a'] }, 'read x', 'confirm b'],
  ['a grant comes before an allow rule', rules(ALLOW), ANY, 'read x', 'allow grant'],
  ['a grant lifts a default of deny', cli('deny'), ANY, 'read x', 'allow grant'],
  ['an allow rule beats the defaults', cli('deny') + rules(ALLOW), null, 'read x', 'allow a'],
  ['the channel beats the global default', cli('allow') + global('deny'), null, 'read x', 'allow channel-default:cli:read'],
  ['the global default', global('deny'), null, 'write x', 'deny global-default:write'],
  ['the fallback', 'version: 1', null, 'read x', 'confirm guard-fallback-confirm'],
  ['no policy', undefined, null, 'read x', 'confirm guard-fallback-confirm'],
  ['a disabled rule', rules(`${DENY}, enabled: no`, ALLOW), null, 'read x', 'allow b'],
  ['the most specific is reported', rules(DENY, `${DENY}, path: ~/code/shop/x`, `${DENY}, path: ~/**`), null, 'read x', 'deny b'],
  ['a denial of write covers patch', rules('effect: deny, action: write', ALLOW), null, 'patch x', 'deny a'],
  ['so does a confirmation', rules('effect: confirm, action: write', ALLOW), null, 'patch x', 'confirm a'],
  ['an allowance does not', rules('effect: allow, action: [read, write]'), null, 'patch x', 'confirm guard-fallback-confirm'],
  ['a private address beats a wildcard', rules(`${ALLOW}, host: "*"`), ANY, 'fetch 10.0.0.1', 'deny builtin:private-address'],
  ['in any spelling', global('allow'), null, 'fetch http://0x7f.1:80', 'deny builtin:private-address'],
  ['or inside IPv6', global('allow'), null, 'fetch http://[::ffff:10.0.0.1]', 'deny builtin:private-address'],
  ['unless a rule names it', rules(`${ALLOW}, host: localhost`), null, 'fetch localhost:3000', 'allow a'],
  ['or a grant', global('deny'), { host: ['10.0.0.1'] }, 'fetch 10.0.0.1', 'allow grant'],
  ['or the check is off', `screen: { private_addresses: off }\n${rules(ALLOW)}`, null, 'fetch 10.0.0.1', 'allow a'],
  ['nothing allows an unknown target', global('allow') + rules(ALLOW), ANY, 'read ~stranger/x', 'confirm builtin:unknown-target'],
  ['but a default can deny it', global('deny'), null, 'read ~stranger/x', 'deny global-default:read'],
  ['a default of allow only inspects', global('allow'), null, 'run frobnicate', 'confirm global-default:execute'],
])('%s', (_, policy, grant, request, expected) => {
  const home = homeForTest({ policy });
  if (grant) issueGrant(grant, home.locations);
  expect(outcome(home, request).replace(/:grant-\w+/, '')).toBe(expected);
});

test('without a policy, the message names guard init', () => {
  expect(homeForTest().check('read_file', { path: 'x' }).reason).toContain('"guard init"');
});

// biome-ignore format: one case a line
test.each([
  ['read x', { channel: 'sms' }, 'confirm channel-default:sms:read'],
  ['write x', { channel: 'sms' }, 'deny channel-default:sms:write'],
  ['read docs/a', { channel: 'sms' }, 'allow a'],
  ['read docs/a', { channel: 'slack' }, 'confirm guard-fallback-confirm'],
  ['write docs/a', { channel: 'sms', user: '+015551234' }, 'allow b'],
  ['write docs/a', { channel: 'sms', user: '15551234' }, 'deny channel-default:sms:write'],
  ['write docs/a', { channel: 'sms' }, 'deny channel-default:sms:write'],
])('with a channel file, %s by %j is %s', (request, caller, expected) => {
  const sms = rules('effect: allow, action: read, path: "**/docs/**"', 'effect: allow, action: write, user: +015551234');
  const home = homeForTest({
    policy: 'channels: { sms: { read: allow, write: deny } }',
    files: { '~/.hermes/guard-policy.d/SMS.yml': `defaults: { read: confirm }\n${sms}`, '~/.hermes/guard-policy.d/sms.yaml~': '{' },
  });
  expect(outcome(home, request, caller)).toBe(expected);
});

test('each change takes effect on the next call', () => {
  const home = homeForTest();
  for (const verdict of ['allow', 'deny ', 'allow', 'deny ']) {
    home.write({ [home.locations.policy]: global(verdict) });
    expect(outcome(home, 'read x')).toBe(`${verdict.trim()} global-default:read`);
  }
  home.write({ '~/.hermes/guard-policy.d/cli.yaml': 'defaults: { read: allow }' });
  expect(outcome(home, 'read x')).toBe('allow channel-default:cli:read');
  home.write({ '~/.hermes/guard-policy.d/cli.yaml': 'defaults: { raed: allow }' });
  expect(outcome(home, 'read x')).toBe('deny builtin:broken-policy');
  expect(outcome(home, 'tool todo')).toBe('allow builtin:no-access');
});
