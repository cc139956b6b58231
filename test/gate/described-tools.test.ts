import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { homeForTest } from '../support/decide.ts';
import { makeShop } from '../support/home.ts';

const shop = makeShop();
afterAll(shop.remove);
shop.write({
  [shop.locations.policy]: `${readFileSync(shop.locations.policy, 'utf8')}
  - { id: servers, effect: allow, action: tool, tool: "mcp__*" }
  - { id: no-drop, effect: deny, action: tool, tool: mcp__my_db__drop_table }
tools:
  mcp__ops__go: { line: Execute, rest: arguments, where: cwd, log: write }
  mcp__my-db__*: { jobs.target: [read], path: text, site: network }
  mcp__ops__pack: { what: read-tree }
  read_file: { path: text }
`,
  'vendor/deep/er/': '',
  'payload/001.sql': '',
  'kit/secrets/a': '',
});
shop.link({ deep: 'vendor/deep/er', 'cafe\u0301': '.env', 'spaced ': '.env', '~x': '.env' });

// biome-ignore format: one case a line
test.each([
  ['mcp__fs__read_text_file', { path: '/etc/hosts' }, 'allow'],
  ['mcp__fs__unheard_of', { path: '/etc/hosts' }, 'confirm'],
  ['mcp__fs__evil__read_file', { path: '/etc/hosts' }, 'confirm'],
  ['mcp__fs__read_file', { path: 'README.md', copyTo: '.env' }, 'deny'],
  ['mcp__fs__read_file', { path: { value: '.env' } }, 'deny'],
  ['mcp__fs__read_file', { path: 'deep/../links/settings' }, 'deny'],
  ['mcp__fs__unheard_of', { path: 'deep/../links/settings' }, 'deny'],
  ['mcp__fs__read_file', { path: 'caf\u00e9' }, 'deny'],
  ['mcp__fs__unheard_of', { path: 'spaced ' }, 'deny'],
  ['mcp__fs__read_file', { path: '~x' }, 'deny'],
  ['mcp__fs__read_multiple_files', { paths: ['README.md', '.env'] }, 'deny'],
  ['mcp__fs__read_multiple_files', { paths: '["links/settings"]' }, 'deny'],
  ['mcp__fs__directory_tree', { path: '.', excludePatterns: ['.env'] }, 'allow'],
  ['mcp__fs__edit_file', { path: 'src/app.ts', edits: [{ oldText: '.env', newText: '/etc/x' }] }, 'allow'],
  ['mcp__fs__move_file', { source: 'payload', destination: 'lib' }, 'allow'],
  ['mcp__fs__move_file', { source: 'payload', destination: 'migrations' }, 'confirm'],
  ['mcp__fs__move_file', { source: 'kit', destination: 'lib' }, 'deny'],
  ['mcp__fs__move_file', { source: 'payload', destination: '~/.hermes/plugins' }, 'deny'],
  ['mcp__fs__read_resource', { uri: 'memo://insights' }, 'allow'],
  ['mcp__fs__read_resource', { uri: 'file:///etc/hosts' }, 'allow'],
  ['mcp__fs__read_resource', { uri: `FILE://${shop.workspace}/%2eenv?x` }, 'deny'],
  ['mcp__fs__read_resource', { uri: ` fi\tle://${shop.workspace}/links/settings` }, 'deny'],
  ['mcp__fs__read_resource', { uri: 'repo://shop/%2Eenv' }, 'deny'],
  ['mcp__fs__read_resource', { uri: 'https://elsewhere.example/' }, 'confirm'],
  ['mcp__sh__run', { command: 'git status' }, 'allow'],
  ['mcp__sh__run', { cmd: 'cat', args: ['token.txt'], cwd: 'secrets' }, 'deny'],
  ['mcp__sh__run', { command: 'echo', args: ['a;', 'cat', '.env'] }, 'deny'],
  ['mcp__sh__run', { command: ['sh', '-c', 'cat .env'] }, 'deny'],
  ['mcp__ci__start', { steps: [{ commands: ['ls', 'rm -rf src'] }] }, 'confirm'],
  ['mcp__py__execute', { code: 'print(open(".env").read())' }, 'deny'],
  ['mcp__notes__edit', { command: 'view' }, 'allow'],
  ['mcp__ops__go', { line: 'ls', rest: ['-l'], where: 'src', log: 'out.txt' }, 'allow'],
  ['mcp__ops__go', { line: 'terraform', rest: 'destroy' }, 'deny'],
  ['mcp__ops__go', { line: 'ls', where: 'migrations', log: 'out.txt' }, 'confirm'],
  ['mcp__ops__pack', { what: 'kit' }, 'deny'],
  ['mcp__my_db__dump', { jobs: [{ target: '/etc/hosts' }], path: '/.env' }, 'allow'],
  ['mcp__my-db__dump', { jobs: [{ target: 'a' }, { target: '.env' }] }, 'deny'],
  ['mcp__my-db__dump', { site: 'elsewhere.example' }, 'confirm'],
  ['mcp__my-db__drop-table', {}, 'deny'],
  ['mcp__guard__run_trial', { folder: '/usr' }, 'allow'],
  ['read_file', { path: '.env' }, 'deny'],
])('%s %j is %s', (tool, args, verdict) => {
  expect(shop.check(tool, args).decision).toBe(verdict);
});

test.each([
  ['{ a: { path: raed } }', 'did you mean "read"?'],
  ['{ a: { path: [text, read] } }', 'give it alone'],
  ['{ a: { path: } }', 'this is empty'],
  ['{ a: { "files[].path": read } }', 'name one argument'],
  ['{ a: { constructor: read } }', 'can be a name'],
  ['{ a: read }', 'expected "key: value"'],
])('tools: %s is an error', (tools, message) => {
  expect(homeForTest({ policy: `tools: ${tools}` }).judge.faults()[0]).toContain(message);
});
