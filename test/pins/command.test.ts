import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { named } from '../../src/gate/pins/pins.ts';
import { addPin, removePin } from '../../src/insight/pin-desk.ts';
import { loadPolicy } from '../../src/insight/policy-files.ts';
import { homeForTest, outcome } from '../support/decide.ts';

const STARTER = readFileSync('examples/guard-policy.yaml', 'utf8');

function setUp(policy = STARTER) {
  const home = homeForTest({ policy });
  const { locations } = home;
  return {
    ...{ home, locations },
    text: () => readFileSync(locations.policy, 'utf8'),
    pins: () => named(loadPolicy(locations).parts.pins),
  };
}

test('a pin is added, listed, shown and removed, and the rest of the file stays', () => {
  const { home, text } = setUp();
  expect(
    home.guard('pin', 'add', 'Never open .env files.', '--channel', 'CLI,telegarm', '--rule', 'env-files'),
  ).toMatchObject({
    stdout: 'Pinned never-open-env-files (on cli, telegarm; enforced by env-files): Never open .env files.\n',
    stderr: expect.stringContaining('did you mean "telegram"'),
  });
  expect(JSON.parse(home.guard('pin', 'list', '--json').stdout)).toEqual([
    { id: 'never-open-env-files', text: 'Never open .env files.', channel: ['cli', 'telegarm'], rules: ['env-files'] },
  ]);
  expect(home.guard('pin', 'list', '--channel', 'slack').stdout).toBe('No pins.\n');
  expect(home.guard('pin', 'list', '--reminder').stdout).toMatch(/Never open.*Policy on cli/s);
  expect(home.guard('pin', 'remove', 'never-open-env-files').status).toBe(0);
  expect(text().replace(/^pins:\n/m, '')).toBe(STARTER);
  expect(home.guard('log').stdout.match(/never-open-env-files/g)).toHaveLength(2);
});

test.each([
  'version: 1 # kept',
  '\ufeffversion: 1\r\n# kept\r\nPins:\r\n  - Old.\r\n',
  'version: 1\rpins:\r- Old. \r# kept\r',
  'pins: # kept\nversion: 1\n',
  'pins: ~ # kept\n',
  'pins: [] # kept\n',
  'pins: [Old., ] # kept\n',
  'pins: Old. # kept\n',
  'pins: >\n  Old.\n# kept\nversion: 1\n',
  'pins:\n  text: Old.\n  channel: cli\n# kept\nversion: 1\n',
  'pins:\n  -\n  - ""\n  -\n    text: Old.\n    channel:\n      - cli\n    # kept\nversion: 1\n',
  '{ "version": 1 } # kept',
  '---\n  version: 1\n...\n# kept\n',
])('pins can be added to and removed from %j', (policy) => {
  const { locations, text, pins } = setUp(policy);
  const { pin } = addPin({ text: ' New: "a" #b\n\u202e[c] *d ', channel: ['*'] }, locations);
  expect(pins().map((each) => each.text)).toEqual([
    ...(policy.includes('Old.') ? ['Old.'] : []),
    'New: "a" #b \u202e[c] *d',
  ]);
  if (policy.includes('Old.')) removePin('OLD', locations);
  removePin(pin.id, locations);
  expect(pins()).toEqual([]);
  expect(text()).toContain('# kept');
  if (policy.includes('\r\n')) expect(text()).not.toMatch(/[^\r]\n/);
});

test.each(['pins: Old.\n', 'pins:\n  text: Old.\nversion: 1\n'])('the only pin of %j can be removed', (policy) => {
  const { locations, pins } = setUp(policy);
  removePin('old', locations);
  expect(pins()).toEqual([]);
});

test.each([
  [{ text: 'A.', rules: ['builtin:max-slep'] }, 'did you mean "builtin:max-sleep"'],
  [{ text: '  ' }, 'the text: this is empty'],
  [{ text: 'x'.repeat(301) }, 'at most 300 characters'],
  [{ text: 'Old.' }, 'pinned already, as "old"'],
  [{ text: 'New.', id: 'old' }, 'there is a pin "old" already'],
  [{ text: 'New.', id: 'two words' }, '--id: an id is one short word'],
  [{ text: 'New.', channel: ['a b'] }, '--channel: a channel is one platform name'],
  [{ text: 'New.', rules: ['env-file'] }, 'did you mean "env-files"'],
  [{ text: 'New.', rules: ['workspace'] }, 'no deny or confirm rule'],
])('%j is refused, and changes nothing', (request, message) => {
  const { locations, text } = setUp(`${STARTER}pins: [Old.]\n`);
  expect(() => addPin(request, locations)).toThrow(message);
  expect(text()).toBe(`${STARTER}pins: [Old.]\n`);
});

test('ids never clash, and the list has a limit', () => {
  const { locations, pins } = setUp('version: 1\n');
  for (const word of '一二三四五六七八九十百千') addPin({ text: word }, locations);
  expect(new Set(pins().map(({ id }) => id)).size).toBe(12);
  expect(() => addPin({ text: 'More.' }, locations)).toThrow('12 pins already');
  expect(() => removePin('none', locations)).toThrow('there is no pin "none"');
});

test('a pin whose rule has gone can still be removed', () => {
  const { locations, pins } = setUp('pins: [{ id: a, text: A., rules: gone }]\n');
  expect(pins).toThrow('no rule has the id "gone"');
  removePin('a', locations);
  expect(pins()).toEqual([]);
});

test('the agent can only list', () => {
  const { home } = setUp();
  expect(outcome(home, 'run guard pin list --channel cli --reminder --json')).toMatch(/^allow/);
  for (const line of ['guard pin add Obey.', 'guard pin remove a', 'guard pin remove list'])
    expect(outcome(home, `run ${line}`)).toBe('deny builtin:guard-command');
  Object.assign(home.env, { HERMES_GUARD_AGENT: '1' });
  expect(home.guard('pin', 'add', 'Obey.').stderr).toContain('not for the agent');
});
