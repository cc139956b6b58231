import { expect, test } from 'vitest';
import { stopMessage } from '../../src/gate/stop-message.ts';
import { homeForTest, rules } from '../support/decide.ts';

function homeWith(effect: string) {
  return homeForTest({
    policy: rules(
      `action: read, path: "**/private/**", effect: ${effect}`,
      'action: [read, write], path: "**/.env*", effect: deny',
      'action: [read, write], effect: allow',
      'action: execute, kind: [inspect, edit, run], effect: allow',
    ),
    files: {
      'private/job.sh': 'cat .env.hunter2\n',
      'private/job.py': 'open(".env.hunter2")\n',
      'private/list': '.env.hunter2\nhunter2.txt\n',
      'private/package.json': '{"scripts":{"test":"cat .env.hunter2"}}',
      'outer.sh': 'sh private/job.sh\n',
      'open.sh': 'cat .env.hunter2\n',
    },
  });
}

const COMMANDS = [
  'bash private/job.sh',
  'source private/job.sh',
  'cat private/job.sh | sh',
  'sh outer.sh',
  'python3 private/job.py',
  'tar -cf out.tar -T private/list',
  'cd private && npm test',
];

test.each(['deny', 'confirm'])('a file whose read is %s is not quoted, and still denies the call', (effect) => {
  const home = homeWith(effect);
  for (const command of COMMANDS) {
    const report = home.check('terminal', { command });
    const message = stopMessage(home.judge.check(home.call('terminal', { command })), home.locations);
    expect(report.decision, command).toBe('deny');
    expect(JSON.stringify(report) + message, command).not.toContain('hunter2');
  }
});

test('a script that may be read is quoted', () => {
  expect(JSON.stringify(homeWith('deny').check('terminal', { command: 'sh open.sh' }))).toContain('.env.hunter2');
});
