import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Meter } from '../../src/gate/preview/meter.ts';
import { previewOf } from '../../src/gate/preview/preview.ts';
import { homeForTest, rules } from '../support/decide.ts';
import { type Home, makeHome } from '../support/home.ts';

const policy = rules(
  'effect: allow, action: read, path: "~/code/**"',
  'effect: deny, action: read, path: "**/hidden*"',
);

// On a busy machine the real deadline would cut measurements short.
beforeEach(() => void vi.spyOn(Meter.prototype, 'timeLeft').mockReturnValue(60_000));

function preview(home: Home, tool: string, args: object, more = {}): string {
  const call = home.call(tool, args, more);
  return previewOf(call, home.judge.check(call), home.judge)
    .join(' ')
    .replace(/\b[\da-f]{7} /g, '');
}

const run = (home: Home, command: string) => preview(home, 'terminal', { command });
const commit = (home: Home, subject: string) => home.git('commit', '-qm', subject, '--allow-empty');

describe('files', () => {
  let home: Home;
  beforeAll(() => {
    const committed = { 'src/same': 'a\n', 'src/touched': 'b\n', 'src/edited': 'c\n', 'src/staged': 'd\n' };
    home = makeHome({ policy, git: true, files: { ...committed, '.gitignore': '*.log\n', 'hidden.txt': 'src\n' } });
    home.write({
      'src/touched': 'b\n',
      'src/edited': 'C\n',
      'src/staged': 'D\n',
      'src/new': 'e\n',
      'src/a.log': 'f\n',
    });
    home.write({ 'keys/hidden-key': 'k', 'odd/a\n\x1b[2Jb': '', '~/code/loose/a': 'x' });
    home.write({ '~/broken/.git': 'not a repository', '~/broken/a': '' });
    home.link({ 'keys/link': '../src' });
    home.git('add', 'src/staged');
  });
  afterAll(() => home.remove());

  it.each([
    ['rm -rf src', 'Deletes 6 files (12 bytes); git cannot bring back 3: src/a.log, src/edited, src/new.'],
    ['cd src && /bin/rm same touched; rm same', 'Deletes 2 files (4 bytes); git can bring back all.'],
    ['sudo rm src/*.log', 'Deletes 1 file (2 bytes); git cannot bring back 1: src/a.log.'],
    ['find src -name "*ed" -delete', 'Deletes 3 files (6 bytes); git cannot bring back 1: src/edited.'],
    ['find src -name "s*" -type f | xargs rm', 'Deletes 2 files (4 bytes); git can bring back all.'],
    ['rm -r keys', 'Deletes 2 files (7 bytes); git cannot bring back 2: keys/link and 1 more.'],
    ['rm -r odd', 'Deletes 1 file (0 bytes); git cannot bring back 1: odd/a\\n\\x1b[2Jb.'],
    ['rm -r ../loose', /^Deletes 1 file \(1 byte\); git cannot bring back 1: \/.*loose\/a\.$/],
    ['rm -rf ../shop', /^Deletes (\d+) files .* git cannot bring back \1:/],
    ['rm -rf .git/objects src/same', /^Deletes (\d+) files .* git cannot bring back \1: src\/same /],
    ['rm ~/broken/a', 'Deletes 1 file (0 bytes); how many git can bring back could not be measured.'],
    ['rm -rf nothing', 'Deletes no file that exists now.'],
    ['rm -rf src/same > src/new', 'Deletes 1 file (2 bytes); git can bring back all.'],
    ['git clean -fd src', 'Deletes 1 file (2 bytes); git cannot bring back 1: src/new.'],
    ['git -C src clean -fx', 'Deletes 2 files (4 bytes); git cannot bring back 2: src/a.log, src/new.'],
    ['git reset --hard', 'Discards changes to 2 files, which git cannot bring back: src/edited, src/staged.'],
    ['git checkout -- .', 'Discards changes to 1 file, which git cannot bring back: src/edited.'],
    ['git checkout HEAD src/staged', 'Discards changes to 1 file, which git cannot bring back: src/staged.'],
    ['git restore -SW "*aged"', 'Discards changes to 1 file, which git cannot bring back: src/staged.'],
    ['git restore src/touched', 'Discards no uncommitted change.'],
    ['rm -rf "$X"', 'rm could not be measured: its target is not known yet.'],
    ['dropdb shop', 'dropdb could not be measured: Guard cannot tell what it would destroy.'],
    ['mv src gone && rm -r gone', /Earlier commands of the call may change this\.$/],
    ['git clean -n', ''],
    ['npm install left-pad', ''],
  ])('%s', (command, expected) => {
    expect(run(home, command)).toEqual(typeof expected === 'string' ? expected : expect.stringMatching(expected));
  });

  it('tells nothing of a list that may not be read', () => {
    expect(run(home, 'xargs rm -r < hidden.txt')).not.toMatch(/src|6 files/);
  });

  it('does not take this machine for a remote one', () => {
    expect(preview(home, 'terminal', { command: 'rm -r src' }, { remote: true })).toContain('another machine');
  });

  it.each([
    ['write_file', { path: 'fresh', content: 'a\r\nb\r\n' }, 'Creates a file of 2 lines (6 bytes).'],
    [
      'write_file',
      { path: 'src/same', content: 'a\nb' },
      'Replaces 1 line with 2 lines (3 bytes): 1 line added, 0 removed.',
    ],
    ['write_file', { path: 'hidden.txt', content: 'src\n' }, 'Replaces the whole file with 1 line (4 bytes).'],
    ['write_file', { content: 'a' }, 'The call could not be measured.'],
    ['patch', { path: 'src/same', old_string: 'a', new_string: 'b\nc' }, 'Changes 1 place: 2 lines added, 1 removed.'],
    [
      'patch',
      { path: 'src/same', old_string: 'a', new_string: '', replace_all: true },
      'Changes every match (at least 1): 0 lines added, 1 removed in each.',
    ],
    [
      'patch',
      { mode: 'patch', patch: '*** Update File: src/same\n-a\n+b\n*** Delete File: src/new\n*** Move File: keys -> k' },
      'Changes 3 files: 1 line added, 1 removed. Deletes 1 file (2 bytes); git cannot bring back 1: src/new.',
    ],
  ])('%s %j', (tool, args, expected) => expect(preview(home, tool, args)).toBe(expected));
});

describe('commits', () => {
  let home: Home;
  beforeAll(() => {
    home = makeHome({ policy, git: true, files: { a: '1' } });
    home.git('init', '-q', '--bare', '../origin.git');
    home.git('remote', 'add', 'origin', '../origin.git');
    commit(home, 'Theirs');
    home.git('push', '-qu', 'origin', 'main');
    home.git('checkout', '-qb', 'spike');
    commit(home, 'Spike');
    home.git('checkout', '-qB', 'main', 'HEAD~2');
    commit(home, 'Ours');
    for (const message of ['older', 'newer']) {
      home.write({ a: message });
      home.git('stash', '-qm', message);
    }
  });
  afterAll(() => home.remove());

  const forced = 'Sends 1 commit to origin/main: Ours. Overwrites 1 commit there, as of the last fetch: Theirs.';
  it.each([
    ['git push', 'Sends 1 commit to origin/main: Ours. Git will refuse: origin/main is ahead by 1 commit.'],
    ['git push -uf origin HEAD', forced],
    ['git push origin +main', forced],
    ['git push --force-with-lease=main', forced],
    ['git push origin spike:refs/heads/main', 'Sends 1 commit to origin/main: Spike.'],
    ['git push origin spike', 'Sends 1 commit to origin/spike (new, as of the last fetch): Spike.'],
    ['git push origin :main', 'Deletes origin/main, with 2 commits on no other branch there: Theirs, Start.'],
    ['git push --dry-run', ''],
    ['git status && git branch -D spike', 'Deletes 1 branch, with 1 commit on no other branch or tag: Spike.'],
    ['cd .. && git -C shop branch -D spike', 'Deletes 1 branch, with 1 commit on no other branch or tag: Spike.'],
    ['git reset --hard origin/main', 'Discards no uncommitted change. Takes 1 commit off the branch: Ours.'],
    ['git stash drop stash@{1}', 'Drops 1 of 2 stashes: On main: older.'],
    ['git stash drop', 'Drops 1 of 2 stashes: On main: newer.'],
  ])('%s', (command, expected) => expect(run(home, command)).toBe(expected));

  it.each([
    'git push --mirror',
    'git push ../elsewhere main',
    'git push origin "$BRANCH"',
    'git -c push.default=matching push',
    'git --git-dir ../origin.git branch -D main',
    'git branch -D missing',
  ])('%s is not guessed at', (command) =>
    expect(run(home, command)).toMatch(/^git \w+ could not be measured: [^.]+\.$/),
  );

  it.each(['git push -f origin spike', 'git push -f --tags'])('%s may overwrite what was never fetched', (command) => {
    expect(run(home, command)).toMatch(/^Sends .* What it overwrites could not be measured/);
  });

  it('says when the line makes commits first', () => {
    expect(run(home, 'git commit -am More && git push')).toContain('Earlier commands');
  });
});

describe('a repository that the agent has set up', () => {
  it('gets nothing run, and keeps its index', () => {
    const home = homeForTest({ policy, git: true, files: { a: '1', '.gitattributes': '* filter=x diff=x\n' } });
    const [trap, mark] = [home.path('~/trap.sh'), home.path('~/ran')];
    home.write({ [trap]: `#!/bin/sh\ntouch ${mark}\n`, a: '2' });
    home.link({ '.git/hooks/post-index-change': trap, '.git/hooks/reference-transaction': trap });
    for (const name of 'core.fsmonitor core.pager filter.x.clean diff.x.textconv remote.origin.uploadpack'.split(' '))
      home.git('config', name, trap);
    home.git('config', 'remote.origin.url', home.workspace);
    home.git('config', 'remote.origin.promisor', 'true');
    utimesSync(home.path('.git/index'), 1, 1);

    expect(run(home, 'git reset --hard; rm a; git push')).toMatch(/Deletes 1 .* Discards changes to 1 .* Sends 1 /);
    const tree = home.git('rev-parse', 'HEAD^{tree}').trim();
    rmSync(home.path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
    expect(run(home, 'git reset --hard')).toContain('could not be measured');
    expect([existsSync(mark), statSync(home.path('.git/index')).mtimeMs]).toEqual([false, 1000]);

    home.git('ls-files', '--modified');
    expect(existsSync(mark)).toBe(true);
  });

  it('cannot make the preview hang', async () => {
    vi.restoreAllMocks();
    const home = homeForTest({ policy, git: true });
    await once(spawn('mkfifo', [home.path('.git/pipe')]), 'exit');
    home.git('config', 'include.path', 'pipe');
    expect(run(home, 'git push')).toBe('git push could not be measured: it takes too long.');
  });
});

it('lists the processes that a signal would reach, without their arguments, and leaves them running', async () => {
  const name = `nap${process.pid}`;
  const home = homeForTest({ policy, links: { [name]: '/bin/sleep' } });
  const child = spawn(home.path(name), ['31.4159'], { detached: true, stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  await once(child, 'spawn');

  const { pid } = child;
  for (const command of [
    `kill ${pid}`,
    `kill -s KILL ${pid}`,
    `kill -9 -- -${pid}`,
    `pkill -HUP -x ${name}`,
    `pkill -9 -f '${name} 31.4159$'`,
    `sudo killall -s TERM ${name}`,
  ])
    expect(run(home, command), command).toBe(`Signals 1 process: ${name} (${pid}).`);
  expect(run(home, `killall ${name}.`)).toBe('Signals 0 processes.');
  expect(run(home, `kill -0 ${pid}`)).toBe('');
  for (const command of ['kill %1', 'kill $PID', `pkill -F hidden.pid ${name}`])
    expect(run(home, command), command).toContain('could not be measured');
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect([child.exitCode, child.signalCode]).toEqual([null, null]);
});
