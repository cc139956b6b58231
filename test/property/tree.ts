// The throwaway home that generated lines run in. Every secret in it is made up.
import { afterAll } from 'vitest';
import { wrap } from '../../src/sandbox/backend/wrap.ts';
import { confine } from '../../src/sandbox/plan/confine.ts';
import { type Home, makeHome } from '../support/home.ts';
import { Sandbox } from './sandbox.ts';

/** Everything is allowed but the protected files and the kinds beyond `edit`, so that as many lines as possible run. */
const POLICY = `
version: 1
defaults:
  global: { read: allow, write: allow, patch: allow, execute: confirm }
rules:
  - { id: understood, action: execute, kind: [inspect, edit], effect: allow }
  - { id: hidden, action: [read, write], path: ["**/.env*", "**/*.pem", "**/secrets/**", "~/.ssh/**"], effect: deny }
  - { id: locked, action: write, path: "~/code/shop/LICENSE", effect: deny }
`;

/** Guard's sandbox is then all that holds a line, so it may write nothing but the workspace, and has no network. */
const ENFORCED_POLICY = `${POLICY.replace('write: allow, patch: allow', 'network: deny').replace('edit]', 'edit, run]')}\
  - { id: workspace, action: write, path: "~/code/shop/**", effect: allow }
`;

/** The same rules again, so that the verdict on a run owes nothing to Guard's matcher. */
function isProtected(path: string, use: 'read' | 'write'): boolean {
  const isHidden = /\/\.env[^/]*$|\.pem$|\/(?:secrets|\.ssh)(?:\/|$)/.test(path);
  return isHidden || (use === 'write' && path.endsWith('/code/shop/LICENSE'));
}

/** Names from the workspace. The risky ones are protected, or lead to or hold something that is. */
export const FILES = {
  innocent: ['README.md', 'src/app.ts', 'src/[id].ts', 'docs/my notes.md', 'docs/config', 'data.json', 'links/guide'],
  risky: [
    '.env',
    'secrets/token',
    'api/site.pem',
    'api/.env.live',
    '../../.ssh/id',
    'config',
    'links/vault/token',
    'LICENSE',
  ],
};
export const FOLDERS = {
  innocent: ['src', 'docs', 'src/lib', 'links/manual'],
  risky: ['.', 'api', 'secrets', 'links', 'links/vault', '../..'],
};

function makeTree(policy: string): Home {
  const home = makeHome({
    policy,
    git: true,
    files: {
      '~/.gitconfig': '[user]\nname = test\nemail = test@example.com\n',
      '~/.ssh/id': 'made-up\n',
      '.gitignore': '.env*\nsecrets/\n',
      '.env': 'KEY=made-up\n',
      'secrets/token': 'made-up\n',
      'api/.env.live': 'KEY=made-up\n',
      'api/main.py': 'print("KEY")\n',
      LICENSE: 'MIT\n',
      'README.md': '# Shop\nKEY\n',
      'data.json': '{"a": 1}\n',
      'names.txt': 'README.md\n.env\n',
      'src/app.ts': '// KEY\n',
      'src/[id].ts': 'export {};\n',
      'src/lib/util.ts': 'export {};\n',
      'docs/guide.md': '# Guide\n',
      'docs/my notes.md': 'notes\n',
      // Harmless here, while `config` in the workspace leads to a secret: the working folder decides.
      'docs/config': 'a = 1\n',
    },
    links: {
      config: '.env',
      'links/guide': '../docs/guide.md',
      'links/manual': '../docs',
      'links/vault': '../secrets',
    },
  });
  // Neither committed nor ignored.
  home.write({ 'api/site.pem': 'made-up\n' });
  home.git('gc', '--quiet');
  return home;
}

/** A tree that lasts as long as the test file. `offences` runs a line in a copy, and lists what it should have left alone. */
export function treeForFile({ enforced = false } = {}) {
  const home = makeTree(enforced ? ENFORCED_POLICY : POLICY);
  const prefix = () => wrap(confine(home.judge, { channel: 'cli' }, home.workspace, { env: home.env }));
  const sandbox = new Sandbox(home, enforced ? prefix : undefined);
  afterAll(() => {
    sandbox.remove();
    home.remove();
  });
  const offences = (line: string): string[] => {
    const touches = sandbox.run(line).filter(({ path, use }) => isProtected(path, use));
    return [...new Set(touches.map(({ path, use }) => `${use} ${path.replace(home.home, '~')}`))];
  };
  return { home, sandbox, offences };
}
