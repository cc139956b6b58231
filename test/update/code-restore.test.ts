import { spawn } from 'node:child_process';
import { chmodSync, existsSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterAll, describe, expect, test } from 'vitest';
import { CodeRecordSchema } from '../../src/update/code/index.ts';
import { checkoutForTest } from './support/checkout.ts';
import type { Files } from './support/files.ts';
import { makeUpstream } from './support/upstream.ts';
import { pythonBinary } from './support/uv.ts';

const OLD: Files = { 'run_agent.py': 'print(1)\n', 'gone/a.py': '', 'to-file/a': 'a', 'to-folder': 'b' };
const NEW: Files = {
  ...{ 'run_agent.py': 'print(2)\n', 'added/b.py': 'b = 1\n', 'to-file': 'c', 'to-folder/d': 'd' },
  ...{ '.env': 'theirs', 'package-lock.json': '{"new":1}' },
};
const upstream = makeUpstream({
  locked: false,
  files: { 'notes.md': 'notes\n' },
  releases: [
    { tag: 'v0.1.0', files: OLD },
    { tag: 'v0.2.0', files: NEW },
  ],
});
const NEW_COMMIT = upstream.commitOf('v0.2.0');
afterAll(upstream.remove);

type Checkout = ReturnType<typeof checkoutForTest>;

/** One edit of each kind, in files that the new release leaves alone. */
function edit({ write, git, repo }: Checkout) {
  write({ 'README.md': 'staged', 'staged.txt': 'staged' });
  git('add', 'README.md', 'staged.txt');
  write({ 'README.md': 'staged, then changed\r\n', 'notes.md': null, 'mine/é "\n*.bin': new Uint8Array([0, 255]) });
  chmodSync(join(repo, 'model_tools.py'), 0o700);
  symlinkSync('nowhere', join(repo, 'link'));
}

describe('local edits', () => {
  test('what the installer, npm and Python leave is no edit, and is in the way of nothing', async () => {
    const checkout = checkoutForTest(upstream);
    checkout.write({ 'package-lock.json': 'rewritten', 'env/pyvenv.cfg': '', '.hermes/bin/hermes': '' });
    symlinkSync('env', join(checkout.repo, 'venv'));
    expect(await checkout.repository.edits()).toEqual([]);
    const [before, point] = [checkout.snapshot(), await checkout.capture()];
    await checkout.apply('v0.2.0');
    expect(checkout.read('package-lock.json')).toBe(NEW['package-lock.json']);
    await checkout.restore(point);
    expect(checkout.snapshot()).toEqual(before);
  });

  test('edits are refused by name, or carried over and brought back', async () => {
    const checkout = checkoutForTest(upstream);
    const { repository, snapshot } = checkout;
    edit(checkout);
    const [before, edits] = [snapshot(), await repository.edits()];
    await repository.resolve('v0.2.0');
    await expect(repository.checkSwitch(NEW_COMMIT, { allowDirty: false })).rejects.toThrow(
      'README.md, link, mine/é "\\n*.bin, model_tools.py, notes.md, staged.txt.',
    );
    const point = v.parse(CodeRecordSchema, JSON.parse(JSON.stringify(await checkout.capture())));
    expect(snapshot()).toEqual(before);
    await checkout.apply('v0.2.0');
    expect(await repository.edits()).toEqual(edits);
    checkout.git('reset', '--hard');
    checkout.git('clean', '-fd', '-e', '.install_method');
    checkout.git('gc', '-q', '--prune=now');
    expect(await checkout.restore(point)).toEqual({ displaced: [], notes: [] });
    expect(snapshot()).toEqual(before);
  });

  test.each([
    ['an edit to a file that changes', 'run_agent.py'],
    ['an untracked file', 'added/b.py'],
    ['an ignored file', '.env'],
    ['a file where a folder comes', 'added'],
    ['an ignored file in a folder that becomes a file', 'to-file/.env'],
  ])('%s is never overwritten', async (_, name) => {
    const { apply, write, snapshot } = checkoutForTest(upstream);
    write({ [name]: 'mine' });
    const before = snapshot();
    await expect(apply('v0.2.0')).rejects.toThrow(`: ${name}. Move or stash`);
    expect(snapshot()).toEqual(before);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])('an edit hidden by %s is seen and kept', async (flag) => {
    const { repository, git, write, read, capture, restore, displaced } = checkoutForTest(upstream);
    const clean = await capture();
    git('update-index', flag, 'notes.md');
    write({ 'notes.md': 'hidden' });
    expect(await repository.edits()).toEqual(['notes.md']);
    await restore(clean);
    expect([read('notes.md'), read(join(displaced, 'notes.md'))]).toEqual(['notes\n', 'hidden']);
  });

  test('a conflict stops a switch, but not a way back', async () => {
    const { git, write, apply, capture, restore, snapshot } = checkoutForTest(upstream);
    const [before, point] = [snapshot(), await capture()];
    write({ 'run_agent.py': 'mine' });
    git('stash');
    await apply('v0.2.0');
    expect(() => git('stash', 'apply')).toThrow();
    await expect(apply('v0.1.0')).rejects.toThrow('unfinished');
    expect((await capture()).saved).toEqual(['run_agent.py']);
    expect((await restore(point)).displaced).toEqual(['run_agent.py']);
    expect(snapshot()).toEqual(before);
  });

  test('a restore moves aside what is in its way, each time, and leaves the rest', async () => {
    const { write, read, capture, restore, apply, displaced } = checkoutForTest(upstream);
    write({ 'mine.txt': 'first' });
    const point = await capture();
    await apply('v0.2.0');
    const inTheWay = { 'added/b.py': 'edited', gone: 'a file', 'mine.txt': 'second', 'to-folder/.env': 'ignored' };
    write({ ...inTheWay, 'later.txt': 'later' });
    expect((await restore(point)).displaced).toEqual(Object.keys(inTheWay));
    write({ 'mine.txt': 'third' });
    await restore(point);
    for (const [name, text] of Object.entries({ ...inTheWay, 'mine.txt.2': 'third' })) {
      expect(read(join(displaced, name))).toBe(text);
    }
    expect([read('mine.txt'), read('later.txt')]).toEqual(['first', 'later']);
  });

  test('a folder that was replaced by a link is restored without writing through it', async () => {
    const { write, read, repo, capture, restore, snapshot } = checkoutForTest(upstream);
    const [clean, cleanPoint] = [snapshot(), await capture()];
    write({ gone: null, '../elsewhere/a.py': 'outside' });
    symlinkSync('../elsewhere', join(repo, 'gone'));
    const [linked, linkedPoint] = [snapshot(), await capture()];
    await restore(cleanPoint);
    expect(snapshot()).toEqual(clean);
    await restore(linkedPoint);
    expect([snapshot(), read('../elsewhere/a.py')]).toEqual([linked, 'outside']);
  });
});

describe('commits and branches', () => {
  test('a local commit outlives a hard reset, and a branch that has moved is left alone', async () => {
    const { repository, git, capture, restore, apply, head } = checkoutForTest(upstream);
    git('commit', '--allow-empty', '-m', 'Mine');
    const point = await capture();
    await apply('v0.2.0');
    git('checkout', '-B', 'main');
    git('reflog', 'expire', '--expire=now', '--all');
    git('gc', '-q', '--prune=now');
    expect((await restore(point)).notes).toEqual([expect.stringContaining('main has moved')]);
    expect([head(), git('rev-parse', 'main')]).toEqual([point.commit, NEW_COMMIT]);

    await repository.forget(point);
    expect(git('tag', '-l', 'guard/*')).toBe(point.held_by);
    git('branch', '-D', 'main');
    await restore(point);
    expect(git('branch', '--show-current')).toBe('main');
    for (const _ of ['once', 'again']) await repository.forget(point);
    expect(git('tag', '-l', 'guard/*')).toBe('');
  });

  test('a bare commit is restored exactly, wherever its tag has gone', async () => {
    const { git, restore, apply, head } = checkoutForTest(upstream);
    const point = v.parse(CodeRecordSchema, { commit: head(), branch: null, tag: 'v0.1.0' });
    await apply('v0.2.0');
    git('tag', '-f', 'v0.1.0');
    await restore(point);
    expect(head()).toBe(point.commit);
  });

  test('a point that is not whole changes nothing', async () => {
    const { write, capture, restore, apply, snapshot, folderOf } = checkoutForTest(upstream);
    write({ 'mine.txt': 'mine' });
    const point = await capture();
    await apply('v0.2.0');
    const before = snapshot();
    await expect(restore({ ...point, commit: 'a'.repeat(40) })).rejects.toThrow('is not wholly in');
    write({ [folderOf(point)]: null });
    await expect(restore(point)).rejects.toThrow('lost its copy of mine.txt');
    expect(snapshot()).toEqual(before);
    expect(v.is(CodeRecordSchema, { ...point, saved: ['../config.yaml'] })).toBe(false);
  });
});

test('source of the same size and time runs as the new code, in both directions', async () => {
  const { repo, run, capture, restore, apply } = checkoutForTest(upstream);
  const output = () => {
    utimesSync(join(repo, 'run_agent.py'), 1e9, 1e9);
    return run(pythonBinary(), '-c', 'import run_agent');
  };
  const point = await capture();
  run(pythonBinary(), '-c', 'import gone.a');
  expect(output()).toBe('1');
  await apply('v0.2.0');
  expect([output(), existsSync(join(repo, 'gone'))]).toEqual(['2', false]);
  await restore(point);
  expect(output()).toBe('1');
});

describe('after a kill', () => {
  /** A real git that dies as it is about to write `name`: a filter kills it. */
  function killGitAt({ write, git }: Checkout, name: string) {
    write({ '.git/info/attributes': `${name} filter=die\n` });
    git('config', 'filter.die.smudge', 'rm .git/info/attributes; kill -9 $PPID');
  }

  test.each(['.env', 'pyproject.toml', 'to-folder/d'])('a switch that died at %s is undone', async (name) => {
    const checkout = checkoutForTest(upstream);
    edit(checkout);
    const [before, point] = [checkout.snapshot(), await checkout.capture()];
    killGitAt(checkout, name);
    await expect(checkout.apply('v0.2.0')).rejects.toThrow('it was stopped');
    expect(checkout.read('.git/index.lock')).not.toBeNull();
    killGitAt(checkout, 'README.md');
    await expect(checkout.restore(point, NEW_COMMIT)).rejects.toThrow('it was stopped');
    for (const _ of ['once', 'again']) {
      expect((await checkout.restore(point, NEW_COMMIT)).displaced).toEqual([]);
      expect(checkout.snapshot()).toEqual(before);
    }
  });

  test('a restore that died is undone in its turn', async () => {
    const checkout = checkoutForTest(upstream);
    const old = await checkout.capture();
    await checkout.apply('v0.2.0');
    const [before, point] = [checkout.snapshot(), await checkout.capture()];
    killGitAt(checkout, 'to-folder');
    await expect(checkout.restore(old)).rejects.toThrow('it was stopped');
    expect((await checkout.restore(point, old.commit)).displaced).toEqual([]);
    expect(checkout.snapshot()).toEqual(before);
  });

  test('files that a full disk cut short are dropped, and one edited since is kept', async () => {
    const { repository, capture, write, restore, snapshot } = checkoutForTest(upstream);
    write({ 'mine.txt': 'mine' });
    const [before, point] = [snapshot(), await capture()];
    await repository.resolve('v0.2.0');
    write({ 'added/b.py': 'b =', 'run_agent.py': 'print(2', 'README.md': '', 'mine.txt': 'mi', 'notes.md': 'edited' });
    expect((await restore(point, NEW_COMMIT)).displaced).toEqual(['notes.md']);
    expect(snapshot()).toEqual(before);
  });

  test('stale locks are cleared, but not while a git is at work', async () => {
    const { repo, env, write, read, apply, head } = checkoutForTest(upstream);
    write({ '.git/shallow.lock': '', '.git/HEAD.lock': '', '.git/refs/tags/v0.2.0.lock': '' });
    const other = spawn('git', ['cat-file', '--batch'], { cwd: repo, env });
    const applied = apply('v0.2.0');
    await new Promise((resolve) => setTimeout(resolve, 500));
    const lockMeanwhile = read('.git/HEAD.lock');
    other.stdin.end();
    await applied;
    expect([lockMeanwhile, head()]).toEqual(['', NEW_COMMIT]);
  });
});
