import { readFileSync, rmSync } from 'node:fs';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { noteResult, noteTokens } from '../../src/gate/checks/notes.ts';
import { Gate } from '../../src/gate/gate.ts';
import { homeForTest } from '../support/decide.ts';
import { type Home, makeHome } from '../support/home.ts';

const OPEN = `defaults: { global: { "*": allow } }
rules:
  - { id: all, effect: allow, action: execute, kind: "*" }
  - { id: env, effect: deny, action: [read, write], path: "**/.env" }
`;
const files = { 'a.txt': 'one\n', 'b.txt': 'two\n', empty: '', 'logo.png': Uint8Array.of(137, 0, 1), '.env': 'A=1' };
const withChecks = (checks: string) => ({ policy: `${OPEN}checks: { ${checks} }\n`, files });
const run = (command: string, more = {}) => ['terminal', { command, ...more }] as const;

let sessions = 0;
/** Each step has a gate of its own, as with a host that starts one process a call. */
function sessionIn(home: Home, more = {}) {
  const caller = { sessionId: `s${++sessions}`, ...more };
  return {
    outcome(tool: string, args: object, extra = {}) {
      const { verdict, rule } = new Gate(home.locations).decide(home.call(tool, args, { ...caller, ...extra }));
      return verdict === 'allow' ? 'allow' : `${verdict} ${rule.replace('builtin:', '')}`;
    },
    ran: (tool: string, args: object, outcome = {}) =>
      noteResult(new Gate(home.locations), home.call(tool, args, caller), outcome),
  };
}

function shared(checks: string, git = false) {
  const home = makeHome({ ...withChecks(checks), git });
  afterAll(home.remove);
  return home;
}

afterEach(() => vi.useRealTimers());

test('every check is off by default, and nothing is recorded', () => {
  const home = homeForTest({ policy: OPEN, files });
  const { outcome, ran } = sessionIn(home, { turnId: 't' });
  ran('read_file', { path: 'b.txt' });
  noteTokens(home.judge, 1e12);
  expect(outcome(...run('echo x > a.txt; sleep 999; git commit -m x'))).toBe('allow');
  expect(() => rmSync(home.locations.sessions, { recursive: true })).toThrow('ENOENT');
});

describe('read_before_write', () => {
  const home = shared('read_before_write: true');
  home.link({ link: 'a.txt' });
  const write = (path: string) => ['write_file', { path, content: 'new' }] as const;
  const patch = (header: string) => ['patch', { mode: 'patch', patch: `*** ${header}\n+x\n` }] as const;

  test.each([
    write('a.txt'),
    write('link'),
    patch('Add File: a.txt'),
    patch('Move File: b.txt -> a.txt'),
    ['mcp__fs__write_file', { path: 'a.txt', content: 'x' }],
    ...[
      'echo x > a.txt',
      'ls &> a.txt',
      ': >| a.txt',
      'cat a.txt; echo x > a.txt',
      'cat > a.txt <<E\nx\nE',
      'cp b.txt a.txt',
      'mv b.txt a.txt',
      'ls | tee a.txt',
      'dd if=b.txt of=a.txt',
      'bash -c "ls > a.txt"',
      'curl -o a.txt https://example.com',
      'touch a.txt; ls > a.txt',
      'ls >> a.txt; ls > a.txt',
    ].map((line) => run(line)),
  ])('%s %j waits for a read', (tool, args) => {
    const { outcome, ran } = sessionIn(home);
    expect(outcome(tool, args)).toBe('deny read-before-write');
    ran('read_file', { path: './a.txt' });
    expect(outcome(tool, args)).toBe('allow');
  });

  test.each([
    ...['new.txt', 'empty', 'logo.png'].map(write),
    ['patch', { path: 'a.txt', old_string: 'one', new_string: '1' }],
    patch('Delete File: a.txt'),
    patch('Move File: a.txt -> c.txt'),
    ...[
      'echo x >> a.txt',
      'ls | tee -a a.txt',
      'sed -i s/a/b/ a.txt',
      'rm a.txt',
      'touch a.txt',
      'chmod +x a.txt',
      'mv a.txt c.txt',
      'cp -n b.txt a.txt',
      'sort -o a.txt a.txt',
      'ls > /dev/null 2>&1',
    ].map((line) => run(line)),
  ])('%s %j overwrites nothing', (tool, args) => expect(sessionIn(home).outcome(tool, args)).toBe('allow'));

  test.each([
    [...run('cat a.txt'), { exitCode: 0 }, 'allow'],
    [...run('sed -n 1,50p link; false'), { exitCode: 1 }, 'allow'],
    [...write('a.txt'), {}, 'allow'],
    ['mcp__fs__read_text_file', { path: 'a.txt' }, {}, 'allow'],
    [...run('ls -l a.txt; wc -l a.txt; test -f a.txt'), { exitCode: 0 }, 'deny read-before-write'],
    ['read_file', { path: 'a.txt' }, { failed: true }, 'deny read-before-write'],
    ['read_file', { path: 'b.txt' }, {}, 'deny read-before-write'],
  ])('after %s %j %j, a write is %s', (tool, args, ending, expected) => {
    const { outcome, ran } = sessionIn(home);
    ran(tool, args, ending);
    expect(outcome(...write('a.txt'))).toBe(expected);
  });

  test('a denial by the policy keeps its own reason', () =>
    expect(sessionIn(home).outcome(...write('.env'))).toBe('deny env'));
});

describe('max_sleep', () => {
  const home = shared('max_sleep: 30s');
  const ruleFor = (tool: string, args: object) => home.check(tool, args).rule;

  test.each([
    'sleep 31',
    'sleep 1m',
    'sleep 0.5h',
    'sleep 20 20',
    'sleep infinity',
    'sleep 1e3',
    '/bin/sleep 60',
    'env sleep 60',
    'sleep 20; sleep 20',
    'sleep 20 && ls && sleep 20',
    'T=90; sleep $T',
    'sleep $((60 * 5))',
    'sleep "$WAIT"',
    'S=sleep; $S 60',
    'bash -c "sleep 60"',
    'ls & sleep 60',
    'sleep 60 & wait',
    'echo $(sleep 60)',
    'f() { sleep 60; }; f',
    'nap() { sleep $1; }; nap 60',
    'for i in 1 2 3 4; do sleep 10; done',
    'for i in {1..40}; do sleep 1; done',
    'for i in $(seq 40); do sleep 1; done',
    'while true; do ls; sleep 1; done',
    'if ls; then sleep 60; fi',
    'bash <<E\nsleep 60\nE',
    'C="sleep 60"; bash -c "$C"',
    'python3 -c "import time; time.sleep(2 * 60)"',
  ])('%j is too long', (line) => expect(ruleFor(...run(line))).toBe('builtin:max-sleep'));

  test.each([
    'sleep 30',
    'sleep .5',
    'cd src; sleep 20',
    'sleep 600 &',
    '(sleep 600; ls) & ls',
    'nohup sleep 600 & sleep 2',
    'T=5; sleep $T',
    'bash -c "sleep 600 &"',
    'timeout 5 sleep 600',
    'if ls; then sleep 20; else sleep 20; fi',
    'sleep --help',
    'until test -f up; do sleep 2; done',
    'for i in {1..40}; do test -f up && break; sleep 1; done',
    'echo sleep 600',
    'grep -n "sleep 600" a.txt',
    'git commit -m "sleep 600"',
  ])('%j passes', (line) => expect(home.check(...run(line)).decision).toBe('allow'));

  test('a background call may sleep, and a script may not', () => {
    for (const background of [true, 'True'])
      expect(home.check(...run('sleep 600', { background })).decision).toBe('allow');
    expect(home.check(...run('sleep 600', { background: 'false' })).reason).toMatch(/600s.*limit is 30s.*background/);
    expect(home.check(...run('ls; sleep 99')).accesses[0].command).toBe('sleep 99');
    expect(ruleFor('execute_code', { code: 'import time\ntime.sleep(600)' })).toBe('builtin:max-sleep');
  });
});

describe('test_before_commit', () => {
  const home = shared('test_before_commit: true', true);
  const [COMMIT, ASKS] = [run('git add a.txt && git commit -m x'), 'confirm test-before-commit'];
  const after = (line: string) => {
    const { outcome, ran } = sessionIn(home);
    ran(...run(line), { exitCode: 0 });
    return outcome(...COMMIT);
  };

  test.each([
    'npm test',
    'mise run test:ci',
    'bin/test -v',
    'npm run test:unit',
    'pnpm -r test',
    'yarn test',
    'npx vitest run',
    'node --test',
    'pytest -q',
    'python -m pytest',
    'python3 -m unittest',
    'uv run pytest',
    '.venv/bin/pytest',
    'go test ./...',
    'cargo test',
    'make -j4 check',
    './gradlew clean test',
    'bundle exec rspec',
    'python manage.py test',
    './scripts/test.sh',
    'bash run_tests.sh',
    'CI=1 timeout 60 npm test > /tmp/log 2>&1',
    'npm test && echo done',
    'set -o pipefail; npm test | tail',
    'set -e; npm test; echo done',
  ])('%j is a passing run', (line) => expect(after(line)).toBe('allow'));

  test.each([
    'npm test | tail',
    'npm test || true',
    'npm test; echo done',
    'npm test &',
    '! npm test',
    'true || npm test',
    'exit 0; npm test',
    'bash -c "npm test; true"',
    'npm test && echo x > a.txt',
    'echo npm test',
    'test -f a.txt',
    'npm run build',
    'npm install test',
    'cargo run test',
    'pytest --collect-only',
    'pytest --version',
    'cd /tmp && npm test',
  ])('%j proves nothing', (line) => expect(after(line)).toBe(ASKS));

  test.each([
    ['npm test && git commit -am x', 'allow'],
    ['npm test || exit 1\ngit commit -m x', 'allow'],
    ['if npm test; then git commit -m x; fi', 'allow'],
    ['git commit --dry-run; git log', 'allow'],
    ['npm test; git commit -m x', ASKS],
    ['npm test || git commit -m x', ASKS],
    ['git commit -m x && npm test', ASKS],
    ['npm test && sed -i s/a/b/ a.txt && git commit -am x', ASKS],
    ['git -C . commit --amend', ASKS],
    ['G=git; $G commit', ASKS],
  ])('with no run before it, %j is %s', (line, expected) =>
    expect(sessionIn(home).outcome(...run(line))).toBe(expected),
  );

  test('a pass holds until a file changes, by whatever hand, or the tests fail', () => {
    const own = homeForTest({ ...withChecks('test_before_commit: on'), git: true });
    const { outcome, ran } = sessionIn(own);
    own.write({ '.gitignore': '*.log\n', 'new.txt': 'x' });
    ran(...run('npm test', { background: true }), { exitCode: 0 });
    expect(outcome(...COMMIT)).toBe(ASKS);
    ran(...run('npm test'), { exitCode: 0 });
    own.git('add', '-A');
    own.write({ 'server.log': 'noise' });
    expect(outcome(...run('git commit -m "$(cat <<\'E\'\nSubject\nE\n)"'))).toBe('allow');
    expect(outcome(...run('echo x > a.txt; git commit -am x'))).toBe(ASKS);
    expect(sessionIn(own).outcome(...COMMIT)).toBe(ASKS);
    for (const spoil of [
      () => own.write({ 'a.txt': 'changed' }),
      () => rmSync(own.path('b.txt')),
      () => ran(...run('npm test'), { exitCode: 1 }),
    ]) {
      spoil();
      expect(outcome(...COMMIT)).toBe(ASKS);
      ran(...run('npm test'), { exitCode: 0 });
      expect(outcome(...COMMIT)).toBe('allow');
    }
  });

  test('on another machine, a write ends the pass', () => {
    const { outcome, ran } = sessionIn(home, { remote: true });
    ran(...run('npm test'), { exitCode: 0 });
    expect(outcome(...run('git commit -m x'))).toBe('allow');
    ran('write_file', { path: 'a.txt', content: 'x' });
    expect(outcome(...run('git commit -m x'))).toBe(ASKS);
  });

  test('the grant that a stop prints lets the commit through', () => {
    const own = homeForTest({ ...withChecks('test_before_commit: on'), git: true });
    const [step] = own.check(...run('git commit -m x')).next_steps;
    expect(step).toContain('--rule builtin:test-before-commit');
    expect(
      own.guard(
        ...step
          .match(/'[^']*'|\S+/g)
          .slice(1)
          .map((word) => word.replaceAll("'", '')),
      ).stderr,
    ).toBe('');
    expect(sessionIn(own).outcome(...run('git commit -m x'))).toBe('allow');
  });
});

test('calls_per_turn counts real calls, for each turn and session', () => {
  const home = homeForTest(withChecks('calls_per_turn: 2'));
  const { outcome } = sessionIn(home, { turnId: 'one' });
  const LS = run('ls');
  expect([outcome(...LS), outcome('todo', {}), outcome(...run('cat .env'))]).toEqual(['allow', 'allow', 'deny env']);
  expect(outcome(...LS, { turnId: undefined })).toBe('allow');
  expect([outcome(...LS), outcome(...LS, { turnId: undefined })]).toEqual(Array(2).fill('deny calls-per-turn'));
  expect(outcome('clarify', {})).toBe('allow');
  expect(sessionIn(home, { turnId: 'one' }).outcome(...LS)).toBe('allow');
  expect(outcome(...LS, { turnId: 'two' })).toBe('allow');
  expect(outcome(...LS)).toBe('deny calls-per-turn');
  expect(readFileSync(home.locations.log, 'utf8')).toContain('"rule":"builtin:calls-per-turn"');
});

test('daily_tokens is shared by all sessions, and starts again at midnight', () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 0, 5, 23, 0) });
  const home = homeForTest(withChecks('daily_tokens: 1000'));
  for (const count of [600, Number.NaN, -5000, 399]) noteTokens(home.judge, count);
  expect(sessionIn(home).outcome(...run('ls'))).toBe('allow');
  noteTokens(home.judge, 1);
  expect(sessionIn(home).outcome(...run('ls'))).toBe('deny daily-tokens');
  vi.setSystemTime(new Date(2027, 0, 6, 0, 1));
  expect(sessionIn(home).outcome(...run('ls'))).toBe('allow');
});

test('a damaged record denies, and names its file', () => {
  const home = homeForTest(withChecks('daily_tokens: 1000'));
  home.write({ [`${home.locations.sessions}/all/tokens.json`]: '{' });
  noteTokens(home.judge, 1);
  expect(home.check(...run('ls'))).toMatchObject({ decision: 'deny', reason: expect.stringContaining('tokens.json') });
});
