// Guard's idea of which files a git command reaches, checked against what real git does.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { type Home, makeHome } from '../support/home.ts';

const POLICY = `
version: 1
channels: { cli: { read: allow, write: allow } }
rules:
  - { id: keys, action: [read, write], path: "**/*.key", effect: deny }
  - { id: commands, action: execute, kind: [inspect, edit, destroy], effect: allow }
`;
const TRACKED = ['same.key', 'changed.key', 'app/same.key', 'app/é x/changed.key', 'out/forced.key'];
const OTHERS = ['new.key', 'hidden.key', 'app/new.key', 'app/local.key', 'out/a.key', 'out/deep/a.key', 'fresh/a.key'];
const holding = (text: string, names: string[]) => Object.fromEntries(names.map((name) => [name, text]));

function makeRepository(...initOptions: string[]): Home {
  const ignoring = { '.gitignore': 'hidden.key\nout/\n', 'app/.gitignore': 'local.key\n', 'app/a.txt': 'text\n' };
  const home = makeHome({ policy: POLICY, files: { ...ignoring, ...holding('text\n', TRACKED) } });
  afterAll(home.remove);
  home.git('init', '-q', ...initOptions);
  home.git('config', 'core.quotePath', 'false');
  home.git('add', '-f', '.');
  home.git('commit', '-qm', 'Start');
  home.write(holding('more text\n', [...OTHERS, ...TRACKED.filter((name) => name.includes('changed'))]));
  return home;
}

const wordsOf = (command: string) => command.split(' ').map((word) => word.replaceAll("'", ''));

function denied(home: Home, command: string): string[] {
  const { accesses } = home.check('terminal', { command: `git ${command}` });
  const paths = accesses
    .filter(({ decision }) => decision === 'deny')
    .map(({ path }) => relative(home.workspace, path));
  return [...new Set(paths)].filter((path) => existsSync(home.path(path))).sort();
}

/** The keys that git names in its output, alone or by their folder. */
function named(output: string): string[] {
  const names = output.split('\n').map((line) => line.replace(/^add '|'$|^Would remove /g, ''));
  const isNamed = (path: string) =>
    names.some((name) => path === name || (name.endsWith('/') && path.startsWith(name)));
  return [...TRACKED, ...OTHERS].filter(isNamed).sort();
}

const repository = makeRepository();

describe.each([
  ['add', 'add -n', ['-A', '-u', '.', '-Af', 'app', "'*new*'", "-f ':(icase)APP'", "-f . ':!out' ':^*new.key'"]],
  ['clean -f', 'clean -n', ['-f', '-d', '-x', '-dx', '-dX', '-dx -e new.key', '-d -e fresh', '-x out', '-dX -e fresh']],
  [
    'grep',
    'grep -l',
    ['text', 'text app', '--untracked text app', '--no-index text', '--no-index --exclude-standard text app'],
  ],
  ['diff', 'diff --name-only', ['-w', '-- app', "-- ':!app'"]],
])('git %s', (command, dryRun, variants) => {
  test.each(variants)('%s', (variant) => {
    const real = named(repository.git(...wordsOf(`${dryRun} ${variant}`)));
    expect(real).not.toEqual([]);
    expect(denied(repository, `${command} ${variant}`)).toEqual(real);
  });
});

test.each(['text', 'text -- . app', '--untracked -e text app'])(
  'git grep %s is rewritten so that it passes',
  (words) => {
    const command = repository.check('terminal', { command: `git grep -l ${words}` }).rewritten_command;
    expect(command).toContain(':(exclude)');
    expect(repository.check('terminal', { command }).decision).toBe('allow');
    expect(execFileSync('bash', ['-c', command], { cwd: repository.workspace, encoding: 'utf8' })).toBe('app/a.txt\n');
  },
);

test.each(['archive HEAD', 'worktree add ../copy', 'clone . ../copy', 'bundle create ../all --all'])(
  'git %s copies every tracked file',
  (command) => expect(denied(repository, command)).toEqual(TRACKED.toSorted()),
);

describe('the index', () => {
  const sha256 = makeRepository('--object-format=sha256');
  const home = makeRepository();

  test('with SHA-256 ids', () => expect(denied(sha256, 'grep text')).toEqual(TRACKED.toSorted()));

  test.each(['--skip-worktree app/a.txt', '--index-version 4'])('after update-index %s', (options) => {
    home.git('update-index', ...wordsOf(options));
    expect(denied(home, 'grep text')).toEqual(TRACKED.toSorted());
  });

  test('of a linked working tree', () => {
    home.git('worktree', 'add', '-q', '../linked');
    expect(denied(home, '-C ../linked grep text')).toEqual(TRACKED.map((name) => `../linked/${name}`).sort());
    expect(denied(home, '-C ../linked add -A')).toEqual([]);
  });

  test('when it is split or damaged, any file may be tracked', () => {
    home.git('update-index', '--split-index');
    expect(denied(home, 'grep text')).toEqual([...TRACKED, ...OTHERS].sort());
    home.write({ '.git/index': 'DIRC\0\0\0\x02\0\0\0\x09short' });
    expect(denied(home, 'grep text')).toEqual([...TRACKED, ...OTHERS].sort());
  });
});

test('a repository inside another is reached only by a clean that is forced twice', () => {
  const home = makeHome({ policy: POLICY, git: true });
  home.write({ 'inner/.gitignore': 'a.key\n', 'inner/a.key': '', 'inner/b.key': '' });
  home.git('init', '-q', 'inner');
  expect([denied(home, 'add -A'), denied(home, 'clean -fd')]).toEqual([[], []]);
  expect(denied(home, 'clean -ffd')).toEqual(['inner/a.key', 'inner/b.key']);
  home.remove();
});

test('ignore rules count before there is a repository', () => {
  const home = makeHome({ policy: POLICY, files: { '.gitignore': 'a.key\n', 'a.key': '', 'b.key': '' } });
  expect(denied(home, 'init && git add -A')).toEqual(['b.key']);
  home.remove();
});
