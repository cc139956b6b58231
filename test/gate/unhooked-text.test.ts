import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { hostHome } from '../../src/core/guarded-hosts.ts';
import { Judge } from '../../src/gate/judge.ts';
import { makeHome } from '../support/home.ts';

const policy = readFileSync(new URL('../../examples/guard-policy.yaml', import.meta.url), 'utf8');
const files = {
  '.env': 'A=1\n',
  'CLAUDE.md': 'See @.eXnv\n',
  'old/CLAUDE.md': 'See @../.env\n',
  'notes.md': '@.env\n',
  'loop.md': '@loop.md\n',
};
const home = makeHome({ policy, files });
const judge = new Judge(home.locations, { host: hostHome('claude', home.home, {}) });
afterAll(home.remove);

const SKILL = '.claude/skills/ship/SKILL.md';
const write = (path, content) => home.call('write_file', { path, content });
const edit = (path, old_string, new_string) => home.call('patch', { path, old_string, new_string });
const run = (command) => home.call('terminal', { command });

test.each([
  ['deny', write('CLAUDE.md', 'See @.env.')],
  ['deny', write('api/CLAUDE.local.md', '**@../.env#top**')],
  ['deny', write('AGENTS.md', '@~/.ssh/id_ed25519')],
  ['deny', write('~/.claude/projects/shop/memory/MEMORY.md', '@~/code/shop/.env')],
  ['deny', write('CLAUDE.md', '@notes.md')],
  ['deny', edit('CLAUDE.md', 'X', '')],
  ['deny', home.call('patch', { mode: 'patch', patch: '*** Add File: .claude/rules/a.md\n+@../../.env' })],
  ['deny', run("printf 'Hi\\n@.env\\n' >> CLAUDE.md")],
  ['deny', run('cp notes.md CLAUDE.md')],
  ['deny', write(SKILL, 'Keys: !`cat .env`')],
  ['deny', write(SKILL, '```!\nls\ncat .env\n```')],
  ['confirm', write('.claude/commands/ship.md', '!`git push`')],
  ['allow', write(SKILL, 'Changes: !`git diff`, then run `git push`.')],
  ['allow', write('CLAUDE.md', 'Never read .env or `@.env`. Ask @ann, a@b.example. Use @types/node, @loop.md.')],
  ['allow', write('README.md', '@.env')],
  ['allow', edit('old/CLAUDE.md', 'See @../.env', 'Nothing')],
  ['allow', run('rm old/CLAUDE.md')],
])('%s: case %#', (verdict, call) => {
  const decision = judge.check(call);
  expect([decision.verdict, decision.rule === 'builtin:unhooked-text']).toEqual([verdict, verdict !== 'allow']);
});

test('where Guard is not in Claude Code, the text is only text', () => {
  expect(home.judge.check(write('CLAUDE.md', '@.env')).verdict).toBe('allow');
});
