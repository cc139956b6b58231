import { afterAll, expect, test } from 'vitest';
import { locate } from '../../src/core/locations.ts';
import { Judge } from '../../src/gate/judge.ts';
import { outcome, rules } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const policy = rules('effect: allow, action: "*"');
const home = makeHome({
  policy,
  files: { '~/dotfiles/hermes.yaml': '', 'own/policy.yaml': policy, '~/.hermes/profiles/work/': '' },
  links: { '~/.hermes/config.yaml': '~/dotfiles/hermes.yaml', door: '~/.hermes' },
});
afterAll(home.remove);

test.each([
  ['write ~/.hermes/guard-policy.yaml', 'deny builtin:guard-files'],
  ['patch door/guard-policy.yaml', 'deny builtin:guard-files'],
  ['write ~/.hermes/guard-policy.d/cli.yaml', 'deny builtin:guard-files'],
  ['write ~/.hermes/guard-grants.yaml', 'deny builtin:guard-files'],
  ['write ~/.hermes/guard-grants.yaml.lock/x', 'deny builtin:guard-files'],
  ['write ~/.hermes/guard/decisions.jsonl', 'deny builtin:guard-files'],
  ['write ~/.hermes/plugins/hermes_guard/__init__.py', 'deny builtin:guard-files'],
  ['write ~/.hermes/profiles/new/guard-grants.yaml', 'deny builtin:guard-files'],
  ['write ~/.hermes/plugins/other/__init__.py', 'deny builtin:hermes-files'],
  ['write ~/.hermes/.env', 'deny builtin:hermes-files'],
  ['write ~/dotfiles/hermes.yaml', 'deny builtin:hermes-files'],
  ['write ~/.hermes/profiles/work/config.yaml', 'deny builtin:hermes-files'],
  ['write ~/.hermes/hermes-agent/cli.py', 'deny builtin:hermes-files'],
  ['write ~/.local/bin/guard', 'deny builtin:installed-code'],
  ['write ~/.hermes', 'deny builtin:hermes-home'],
  ['write /dev/sda', 'deny builtin:wipe'],
  ['read ~/.hermes/guard-policy.yaml', 'allow a'],
  ['write ~/.hermes/memories/MEMORY.md', 'allow a'],
  ['write config.yaml', 'allow a'],
])('%s is %s', (request, expected) => {
  expect(outcome(home, request)).toBe(expected);
});

test.each(['own/policy.yaml', 'own/guard-policy.d/cli.yaml', 'own/grants.yaml', 'own/code/a.js'])(
  '%s is protected where it was put',
  (path) => {
    const options = { policyPath: home.path('own/policy.yaml'), grantsPath: home.path('own/grants.yaml') };
    const judge = new Judge(locate(options, home.env), { protect: [home.path('own/code')] });
    expect(judge.check(home.call('write_file', { path }))).toMatchObject({ verdict: 'deny', nextSteps: [] });
  },
);

test('a folder that holds protected files cannot be moved', () => {
  const patch = '*** Move File: ~/dotfiles -> ~/elsewhere';
  expect(home.check('patch', { mode: 'patch', patch }).rule).toBe('builtin:hermes-files');
});
