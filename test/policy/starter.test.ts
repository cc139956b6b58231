import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { chooseWorkspace, writeStarter } from '../../src/policy/starter.ts';
import { homeForTest, outcome } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const home = makeHome({ files: { '.env': '' }, links: { 'linked/.env.example': '../.env' } });
writeStarter(home.locations, home.workspace);
afterAll(home.remove);

test.each([
  ['write src/a.ts', 'allow workspace'],
  ['write /tmp/scratch.txt', 'allow workspace'],
  ['read /etc/hosts', 'allow channel-default:cli:read'],
  ['write ~/.bashrc', 'confirm channel-default:cli:write'],
  ['write ~/.claude/plans/calm-otter.md', 'allow claude-notes'],
  ['patch ~/.claude/projects/-code-shop/memory/MEMORY.md', 'allow claude-notes'],
  ['write ~/.claude/CLAUDE.md', 'confirm channel-default:cli:write'],
  ['write .git/hooks/pre-commit', 'confirm git-hooks'],
  ['read .env', 'deny env-files'],
  ['patch api/.env.production', 'deny env-files'],
  ['read .env.example.bak', 'deny env-files'],
  ['read linked/.env.example', 'deny env-files'],
  ['read api/.env/production', 'deny env-folders'],
  ['read .env.example', 'allow workspace'],
  ['read .env.local.sample', 'allow workspace'],
  ['read src/app.env.ts', 'allow workspace'],
  ['read node_modules/a/.env', 'allow workspace'],
  ['read .venv/lib/python3/site-packages/a/secrets/b.py', 'allow workspace'],
  ['read api/secrets/key', 'deny secrets'],
  ['read docs/secrets.md', 'allow workspace'],
  ['read ~/.ssh/id_ed25519', 'deny credentials'],
  ['read ~/.config/gh/hosts.yml', 'deny credentials'],
  ['read ~/.hermes/auth.json', 'deny credentials'],
  ['read ~/.hermes/profiles/work/auth.json', 'deny credentials'],
  ['read /proc/self/environ', 'deny credentials'],
  ['fetch https://api.github.com', 'allow known-hosts'],
  ['fetch https://example.com', 'confirm channel-default:cli:network'],
  ['tool web_search', 'allow everyday-tools'],
])('on cli, %s is %s', (request, expected) => {
  expect(outcome(home, request)).toBe(expected);
});

test.each(['telegram', 'cron', 'unknown'])('%s gets nothing', (channel) => {
  for (const request of ['read README.md', 'write a', 'run ls', 'fetch github.com', 'tool memory']) {
    expect(outcome(home, request, { channel })).toMatch(/^deny global-default/);
  }
  expect(outcome(home, 'read .env', { channel })).toBe('deny env-files');
});

test('a real virtual environment named .env can be read', () => {
  execFileSync('python3', ['-m', 'venv', '--without-pip', home.path('tool/.env')]);
  const paths = ['', ...readdirSync(home.path('tool/.env'), { recursive: true })].map((name) => `tool/.env/${name}`);
  expect(paths).toContain('tool/.env/bin/activate');
  expect(paths.filter((path) => !outcome(home, `read ${path}`).startsWith('allow'))).toEqual([]);
});

test.each(['my shop', 'a"b\'c', '[x]{a,b}*?', 'back\\slash', '$& #: x', 'a, ', 'two\nlines', 'é😀'])(
  'the workspace may be named %j',
  (name) => {
    const odd = homeForTest();
    writeStarter(odd.locations, odd.path(`~/${name}`));
    expect(outcome(odd, `write ~/${name}/a`)).toBe('allow workspace');
    expect(outcome(odd, `write ~/${name}2/a`)).toBe('confirm channel-default:cli:write');
  },
);

test('it never overwrites, and refuses a file for a workspace', () => {
  const before = readFileSync(home.locations.policy, 'utf8');
  expect(writeStarter(home.locations, '/srv')).toBe(false);
  expect(readFileSync(home.locations.policy, 'utf8')).toBe(before);
  expect(() => chooseWorkspace(home.path('.env'), home.home)).toThrow('is not a folder');
});

test('the example channel files do what they say', () => {
  const chat = homeForTest();
  cpSync(new URL('../../examples', import.meta.url), chat.locations.hermesHome, { recursive: true });
  expect(outcome(chat, 'write docs/a', { channel: 'telegram', user: '1001' })).toBe('allow telegram-editor');
  expect(outcome(chat, 'write docs/a', { channel: 'telegram', user: '1002' })).toMatch(/^deny/);
  expect(outcome(chat, 'write reports/a', { channel: 'cron' })).toBe('allow cron-reports');
  expect(outcome(chat, 'read .env', { channel: 'cron' })).toBe('deny env-files');
});
