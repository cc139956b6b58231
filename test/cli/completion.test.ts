import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { rules } from '../support/decide.ts';
import { type Home, makeHome } from '../support/home.ts';

/** What is typed before Tab, and the arguments that the command then gets. */
const CASES = [
  ['doc', 'doctor'],
  ['update rollb', 'update|rollback'],
  ['check --expl', 'check|--explain'],
  ['check --json --action netw', 'check|--json|--action|network'],
  ['grant --lifetime=pers', 'grant|--lifetime=persistent'],
  ['check --policy-path my', 'check|--policy-path|my policy.yaml'],
  ['init --workspace no', 'init|--workspace|notes'],
  ['check --session-id my', 'check|--session-id|my'],
  ['doctor --expl', 'doctor|--expl'],
  ['completion fi', 'completion|fish'],
];

const SHELLS = {
  bash: ['bash --norc', 'source ~/bash'],
  zsh: ['zsh -f', 'autoload compinit; compinit -uD; source ~/zsh'],
  'zsh, from fpath': ['zsh -f', 'fpath=(~/functions $fpath); autoload compinit; compinit -uD'],
  fish: ['fish --no-config', 'source ~/fish'],
};

let home: Home;
beforeAll(() => {
  home = makeHome({
    policy: rules('effect: allow, action: execute'),
    files: { 'my policy.yaml': '', 'notes/': '', 'nothing.txt': '' },
  });
  const [bash, zsh, fish] = ['bash', 'zsh', 'fish'].map((shell) => home.guard('completion', shell).stdout);
  home.write({ '~/bash': bash, '~/zsh': zsh, '~/functions/_guard': zsh, '~/fish': fish });
  home.write({ '~/echo.sh': '#!/bin/sh\nIFS="|"; echo "got<$*>"\n' });
  home.link({ '~/bin/guard': '~/echo.sh' });
});
afterAll(() => home.remove());

describe('guard completion', () => {
  it.each(Object.entries(SHELLS))('completes in %s on a terminal', async (_, [shell, setup]) => {
    const env = { ...home.env, TERM: 'xterm', PATH: `${home.path('~/bin')}:${home.env.PATH}` };
    const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...shell.split(' ')];
    const child = spawn('python3', onTerminal, { cwd: home.workspace, env, timeout: 20_000 });
    let screen = '';
    child.stdout.on('data', (chunk) => {
      screen += chunk;
    });
    const got = () => Array.from(screen.matchAll(/got<(.*?)\/?>/g), ([, args]) => args);
    for (const [index, keys] of [`${setup}; guard`, ...CASES.map(([typed]) => `guard ${typed}\t`)].entries()) {
      child.stdin.write(`${keys}\n`);
      while (got().length <= index) await once(child.stdout, 'data');
    }
    child.stdin.end('exit\n');
    await once(child, 'exit');
    expect(got().slice(1)).toEqual(CASES.map(([, args]) => args));
  });

  it('names the shells that it knows', () => {
    const { status, stderr } = home.guard('completion', 'tcsh');
    expect([status, stderr]).toEqual([1, expect.stringContaining('bash, zsh, fish')]);
  });

  it('may be run by the agent', () => {
    expect(home.check('terminal', { command: 'guard completion zsh' }).decision).toBe('allow');
  });
});
