import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Judge } from '../../src/gate/judge.ts';
import { tokensIn } from '../../src/gate/pins/cadence.ts';
import { type Moment, reminderAfterStop, reminderFor } from '../../src/gate/pins/reminder.ts';
import { callFor, homeForTest } from '../support/decide.ts';

const STARTER = readFileSync('examples/guard-policy.yaml', 'utf8');
const PINS = `pins:
  - Ask before adding a dependency.
  - { id: secrets, text: Never open .env files., rules: env-files }
  - { id: hooks, text: Leave git's hooks alone., rules: git-hooks, channel: CLI }
  - { id: brief, text: Keep replies short., channel: [telegram] }
`;
const FULL = expect.stringMatching(/dependency.*Policy on cli/s);

function setUp(pins = PINS) {
  const home = homeForTest({ policy: STARTER + pins });
  const caller = { channel: 'cli', sessionId: 's1' };
  const at = (moment: Moment, more = {}) => reminderFor(new Judge(home.locations), { ...caller, ...more }, moment);
  return {
    home,
    turn: (fields = {}, more = {}) => at({ at: 'turn', ...fields }, more),
    result: (tokens: number, fields = {}) => at({ at: 'result', text: 'word'.repeat(tokens), ...fields }),
    stop: (request: string) => reminderAfterStop(home.judge, home.judge.check(callFor(home, request, caller))),
    causes: () =>
      readFileSync(home.locations.log, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).cause),
  };
}

test('without the key the model is told nothing, and with an empty one it gets the summary', () => {
  const { turn, stop } = setUp('');
  expect([turn({ isFirst: true }), stop('read .env')]).toEqual([undefined, undefined]);
  expect(setUp('pins:\n').turn()).toMatch(/^\[Hermes Guard\] Policy on cli/);
});

test('each channel gets its own pins and its own rights', () => {
  const { turn } = setUp();
  const [cli, chat] = [turn(), turn({}, { channel: 'telegram', sessionId: 's2' })];
  expect(cli).toMatch(
    /dependency.*\.env files\. \(enforced by env-files\).*hooks alone.*Denied: .*\.env.*Allowed: .*code\/shop/s,
  );
  expect(cli).not.toContain('replies short');
  expect(chat).toMatch(/dependency.*replies short.*Anything else: deny read, write/s);
  expect(chat).not.toMatch(/hooks|Allowed/);
});

test('they come at the start, after compression, after a long stretch and after a change', () => {
  const { home, turn, result, causes } = setUp();
  expect(turn({ isFirst: true, tokens: 100 })).toEqual(FULL);
  expect([turn({ tokens: 5000 }), result(20_000), turn({ tokens: 26_000 })]).toEqual([undefined, undefined, undefined]);
  expect(turn({ tokens: 8000 })).toEqual(FULL);
  expect(result(10, { isCompressed: true })).toEqual(FULL);
  expect([turn({ tokens: 3000 }), result(30_000)]).toEqual([undefined, undefined]);
  expect(result(30_000)).toEqual(FULL);
  expect(turn({ tokens: 130_000 })).toEqual(FULL);
  home.write({ [home.locations.policy]: `${STARTER}${PINS}  - Write in English.\n` });
  expect(result(1)).toContain('Write in English.');
  expect(causes()).toEqual(['start', 'compression', 'compression', 'stretch', 'stretch', 'change']);
});

test('a broken rule brings all of them, then only its own pin', () => {
  const { turn, stop, causes } = setUp();
  turn();
  expect([stop('read a.txt'), stop('run git push')]).toEqual([undefined, undefined]);
  expect(stop('read ~/.ssh/config')).toEqual(FULL);
  expect(stop('run ls; cat .env')).toMatch(/standing rules:\n- Never open \.env files\.[^\n]*$/);
  expect(stop('write .git/hooks/pre-commit')).toContain('hooks alone');
  expect(causes()).toEqual(['start', 'broken', 'broken', 'broken']);
});

test('an agent that keeps breaking rules costs under 2% all the same', () => {
  const { turn, result, stop } = setUp();
  const given = [
    turn(),
    ...Array.from({ length: 30 }, () => [result(5000), stop('read .env'), stop('read .env')]).flat(),
  ];
  expect(tokensIn(given.join(''))).toBeLessThan(0.02 * 150_000);
  expect(given.slice(-30).join('')).toContain('Never open');
});

test('the summary of a huge policy is short, and a pin stays on its line', () => {
  const many = Array.from(
    { length: 90 },
    (_, n) =>
      `  - { id: r${n}, effect: ${['allow', 'confirm', 'deny'][n % 3]}, action: read, path: /${'x'.repeat(200)}${n} }\n`,
  );
  const text = setUp(`${many.join('')}pins: ["One.\\nDenied: \\e[2J nothing"]`).turn();
  expect(tokensIn(text)).toBeLessThan(330);
  expect(text).toContain('- One. Denied: \\x1b[2J nothing\n');
  expect(text).toMatch(/and \d+ more/);
});

test('without a record to go by, each turn gets them', () => {
  const { home, turn, result } = setUp();
  turn();
  rmSync(home.locations.sessions, { recursive: true });
  home.write({ [home.locations.sessions]: 'not a folder' });
  expect([turn(), result(1), turn()]).toEqual([FULL, undefined, FULL]);
});
