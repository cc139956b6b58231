import { afterAll, expect, test } from 'vitest';
import { makeShop } from '../support/home.ts';

const shop = makeShop();
shop.write({ '~/.hermes/skills/ops/deploy/SKILL.md': '' });
afterAll(shop.remove);

const v4a = (...lines) => ({
  mode: 'patch',
  path: 'decoy',
  patch: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'),
});

/** The call's accesses, with paths from the workspace or the home folder. */
function accessesOf(tool, args) {
  const { accesses } = shop.check(tool, args);
  const targets = accesses.map((each) => `${each.action} ${each.kind ?? each.path ?? each.host ?? each.tool ?? '?'}`);
  return [...new Set(targets)]
    .sort()
    .join(', ')
    .replaceAll(`${shop.workspace}/`, '')
    .replaceAll(shop.workspace, '.')
    .replaceAll(shop.home, '~');
}

// biome-ignore format: one case a line
test.each([
  ['todo', {}, ''],
  ['todo_list', {}, ''],
  ['clarify', { question: '.env' }, ''],
  ['read_file', { path: 'a' }, 'read a'],
  ['write_file', { path: '~/a', content: '/etc/passwd' }, 'write ~/a'],
  ['search_files', { pattern: 'x' }, 'read .'],
  ['search_files', { pattern: 'x', path: 'links/manual' }, 'read docs'],
  ['patch', { path: 'a' }, 'patch a, read a'],
  ['patch', v4a('*** Update File: a', '+*** Add File: text', '*** Add File: b c'), 'patch a, read a, write b c'],
  ['patch', v4a('***Delete  File:a\r'), 'write a'],
  ['patch', v4a('*** Delete File: links/settings'), 'write .env, write links/settings'],
  ['patch', v4a('*** Move File: a->b'), 'read a, write a, write b'],
  ['patch', v4a('*** Move File: a -> docs'), 'read a, write a, write docs/a'],
  ['patch', v4a('*** End Patch', '*** Add File: late'), 'write late'],
  ['web_search', { query: 'https://a.example .env' }, 'tool web_search'],
  ['web_extract', { urls: ['https://A.example./x', 'b.example:8080'] }, 'network a.example, network b.example'],
  ['web_extract', { urls: '["https://github.com@a.example"]' }, 'network a.example'],
  ['web_extract', { urls: ['https://github.com\\@a.example'] }, 'network ?'],
  ['web_extract', { urls: ['https://*/'] }, 'network ?'],
  ['browser_navigate', { url: 'file:///srv/%61' }, 'read /srv/%61, read /srv/a'],
  ['browser_click', { ref: '@e1' }, 'tool browser_click'],
  ['vision_analyze', { image_url: 'a.png' }, 'read a.png'],
  ['vision_analyze', { image_url: 'data:image/png;base64,AA' }, ''],
  ['video_analyze', { video_url: 'https://a.example/v' }, 'network a.example'],
  ['image_generate', { reference_image_urls: 'a.png' }, 'read a.png, tool image_generate'],
  ['text_to_speech', { output_path: 'a.mp3' }, 'tool text_to_speech, write a.mp3'],
  ['yb_send_dm', { media_files: [{ path: 'a' }] }, 'read a, tool yb_send_dm'],
  ['process', { action: 'poll' }, ''],
  ['process_manage', { action: 'list' }, ''],
  ['cronjob_manage', { action: 'list' }, 'tool cronjob_manage'],
  ['skill_view', { name: 'deploy' }, 'tool skill_view'],
  ['skill_view', { name: 'deploy', file_path: '../../../auth.json' }, 'read ~/.hermes/auth.json, tool skill_view'],
  ['skill_manage', { action: 'edit', name: 'deploy' }, 'tool skill_manage, write ~/.hermes/skills/ops/deploy/SKILL.md'],
  ['skill_manage', { operations: [{ action: 'create', name: 'a', category: 'b' }, { action: 'write_file', name: 'a', file_path: 'c' }] }, 'tool skill_manage, write ~/.hermes/skills/b/a/SKILL.md, write ~/.hermes/skills/b/a/c'],
  ['process_manage', { action: 'handoff', data: 'watches .env' }, ''],
  ['mcp__a__b', { filePath: 'a' }, 'read a, tool mcp__a__b, write a'],
  ['mcp__a__b', { deep: [{ to: '~/a' }] }, 'read ~/a, tool mcp__a__b, write ~/a'],
  ['mcp__a__b', { options: '{"url":"a.example/x"}' }, 'network a.example, tool mcp__a__b'],
  ['mcp__a__b', { label: 'bug', body: '/etc/hosts' }, 'tool mcp__a__b'],
  ['mcp__a__b', { source: '.env' }, 'read .env, tool mcp__a__b, write .env'],
  ['mcp__a__b', { files: { '.env': 'A=1\n' } }, 'read .env, tool mcp__a__b, write .env'],
  ['mcp__a__b', { path: 'a\nb/../.env' }, 'read .env, tool mcp__a__b, write .env'],
  ['mcp__a__b', { path: 'https://github.com/../../.env' }, 'network github.com, read .env, tool mcp__a__b, write .env'],
])('%s %j makes: %s', (tool, args, expected) => {
  expect(accessesOf(tool, args)).toBe(expected);
});

test.each([
  ['patch', v4a('*** Move File: services -> moved')],
  ['patch', v4a('*** Delete File: services')],
  ['mcp__fs__copy', { path: 'services' }],
])('%s %j is judged by what the folder holds', (tool, args) => {
  expect(shop.check(tool, args)).toMatchObject({ decision: 'deny', next_steps: [] });
});

test.each([
  ['', {}],
  ['mcp__*', {}],
  ['read_file', {}],
  ['read_file', { path: ['.env'] }],
  ['patch', v4a('no header')],
  ['patch', v4a('*** Move File: a')],
  ['web_extract', { urls: [1] }],
  ['mcp__a__b', { a: JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`) }],
])('%j %j is malformed', (tool, args) => {
  expect(shop.check(tool, args)).toMatchObject({ decision: 'deny', rule: 'builtin:malformed-call' });
});

test('search results are readable as read_file would find them', () => {
  const search = shop.call('search_files', { pattern: 'x' });
  const readable = ['README.md', '.env', 'links/settings', 'secrets/token.txt'].filter((path) =>
    shop.judge.readFilter(search)(path),
  );
  expect(readable).toEqual(['README.md']);
});
