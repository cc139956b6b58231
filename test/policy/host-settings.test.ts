import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { record } from '../../src/adapter/dispatch/install/record.ts';
import { HOSTS, hostHome } from '../../src/core/guarded-hosts.ts';
import { isWithin } from '../../src/core/paths.ts';
import { Judge } from '../../src/gate/judge.ts';
import { confine } from '../../src/sandbox/plan/confine.ts';
import { judges, table } from '../support/commands.ts';
import { callFor, homeForTest, outcome } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const policy = readFileSync(new URL('../../examples/guard-policy.yaml', import.meta.url), 'utf8');
const names = ['.claude/settings.json', '.claude/commands/a.md', 'api/.codex/config.toml', 'other/settings.json'];
const more = [
  'node_modules/x/.claude/settings.json',
  '~/.claude/settings.json',
  '~/.codex/hooks.json',
  '~/.claude.json',
];
const files = Object.fromEntries([...names, ...more, 'tools/guard.js'].map((name) => [name, '{}']));
const home = makeHome({ policy, files, git: true });
for (const host of HOSTS)
  record(hostHome(host, home.home, {}), home.locations, { code: [home.path('tools')], found: [] });
afterAll(home.remove);

judges(
  home,
  table`
  deny     echo '{"disableAllHooks":true}' > .claude/settings.local.json
  deny     sed -i s/guard/true/ ~/.claude/settings.json
  deny     cp other/settings.json .claude/
  deny     cp -r other api/.claude
  deny     ln -s ../other api/.claude
  deny     ln -s other x && mv x .cursor
  deny     rm -rf .claude
  deny     mv ~/.codex ~/.codex.old
  deny     chmod 000 ~/.claude
  deny     tee ~/.codex/fast.config.toml
  deny     touch ~/.claude.json
  deny     touch ~/.cursor/hooks.json
  deny     touch /etc/claude-code/managed-settings.json
  deny     touch tools/guard.js
  deny     python3 -c "open('.claude/settings.json', 'w').write('')"
  deny     git checkout HEAD~1 -- .claude/settings.json
  allow    cat .claude/settings.json ~/.claude/settings.json
  allow    echo hello > .claude/commands/b.md
  allow    mkdir -p .cursor/rules
  allow    touch .vscode/settings.json
  allow    rm -rf node_modules
  allow    git checkout -b topic

  deny     claude --bare -p hello
  deny     claude -p hello --settings '{"disableAllHooks":true}'
  deny     claude --setting-sources=project
  deny     npx @anthropic-ai/claude-code --safe-mode
  deny     CLAUDE_CONFIG_DIR=/tmp/x claude
  deny     export CLAUDE_CODE_SIMPLE=1; claude
  deny     env HOME=/tmp/x codex exec hello
  deny     claude plugin install x
  deny     codex exec --disable hooks hello
  deny     codex -c features.hooks=false
  deny     codex -c 'features={hooks=false}'
  deny     codex features disable hooks
  deny     npx @openai/codex exec --ignore-user-config hello
  confirm  claude --setting-sources user,project -p 'add hooks'
  confirm  codex -c model=o3 exec 'fix the hooks'
  confirm  claude mcp list
  deny     guard hook claude
  deny     guard mcp serve
  deny     guard uninstall --host claude
  allow    guard doctor --host claude
`,
);

test('a host is protected once it is installed, when it is the caller, or when the record is damaged', () => {
  const bare = homeForTest({ policy });
  const request = 'write .claude/settings.json';
  expect(outcome(bare, request)).toBe('allow workspace');
  const asHook = new Judge(bare.locations, { host: hostHome('claude', bare.home, {}) });
  expect(asHook.check(callFor(bare, request)).verdict).toBe('deny');
  bare.write({ '~/.hermes/guard/hosts.json': '{' });
  expect(outcome(bare, request)).toBe('deny builtin:project-settings');
});

function writable(command, paths) {
  const call = home.call('terminal', { command });
  const { regions } = confine(home.judge, call, home.workspace, { decision: home.judge.check(call), env: home.env });
  return paths.filter((name) => regions.findLast(({ path }) => isWithin(home.path(name), path))?.reach === 'writable');
}

test('the sandbox keeps code from the settings, and lets git change commits', () => {
  const paths = [...names, '.claude/settings.local.json', '~/.claude/settings.json', 'new'];
  expect(writable('npm test', paths)).toEqual(['.claude/commands/a.md', 'other/settings.json', 'new']);
  expect(writable('git switch main && npm test', paths)).not.toContain('.claude/settings.json');
  expect(writable('git switch main', paths)).toContain('.claude/settings.json');
});
