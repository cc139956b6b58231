import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Repository } from '../../src/update/code/index.ts';
import { checkoutForTest } from './support/checkout.ts';
import { makeUpstream } from './support/upstream.ts';

const upstream = makeUpstream({
  locked: false,
  releases: [
    { tag: 'v2026.4.16', version: '0.10.0' },
    { tag: 'v2026.7.7', version: '0.18.0' },
    { tag: 'v2026.7.7.2', version: '0.18.1', files: { '.gitattributes': 'README.md export-ignore\n' } },
    { tag: 'v2026.10.1', version: '0.21.0' },
    { tag: 'v0.22.9', version: '0.0.0', files: { 'pm/lock.json': '{}' } },
    { tag: 'v0.22.10', version: '0.0.0', files: { 'pm/lock.json': '{}' } },
  ],
});
for (const junk of ['wip-test', 'rc.5-v0.22.1', 'backup/v0.22.1', 'v0.23.0-canary.1', 'v1']) upstream.git('tag', junk);
afterAll(upstream.remove);

describe('listing', () => {
  test('a tagless shallow clone lists both schemes, newest first, and fetches nothing', async () => {
    const { repository, capture, git } = checkoutForTest(upstream, { at: 'v2026.7.7' });
    const { held_by } = await capture();
    const { releases, offline } = await repository.releases();
    expect(releases.map(({ tag }) => tag)).toEqual(upstream.releases.map(({ tag }) => tag).reverse());
    expect(releases.filter(({ current }) => current).map(({ tag }) => tag)).toEqual(['v2026.7.7']);
    expect([offline, git('tag')]).toEqual([null, held_by]);
  });

  test('offline, local tags are listed and can be applied', async () => {
    const { repository, goOffline, apply, head } = checkoutForTest(upstream);
    await repository.resolve('v2026.7.7');
    goOffline();
    const list = await repository.releases();
    expect(list).toMatchObject({ releases: [{ tag: 'v2026.7.7' }], offline: expect.stringContaining('unreachable') });
    await apply('v2026.7.7');
    expect(head()).toBe(upstream.commitOf('v2026.7.7'));
    await expect(repository.resolve('v0.22.9')).rejects.toThrow('cannot be fetched');
  });
});

describe('resolving', () => {
  test('a newer and an older tag are applied, each fetched alone, and drift shows', async () => {
    const { repository, apply, git } = checkoutForTest(upstream, { at: 'v2026.7.7' });
    for (const [tag, version] of Object.entries({ 'v2026.10.1': '0.21.0', 'v2026.4.16': '0.10.0' })) {
      await apply(tag);
      const commit = upstream.commitOf(tag);
      expect(await repository.describe()).toEqual({ commit, tag, version, branch: null, release_date: '2026.1.1' });
    }
    expect([git('tag'), git('rev-list', '--all', '--count')]).toEqual(['v2026.10.1\nv2026.4.16', '3']);
    git('checkout', 'main');
    expect(await repository.describe()).toMatchObject({ branch: 'main', tag: null, version: '0.18.0' });
  });

  test('a full clone stays full', async () => {
    const { repository, git } = checkoutForTest(upstream, { clone: 'full' });
    git('update-ref', '-d', 'refs/tags/v0.22.9');
    await repository.resolve('v0.22.9');
    expect(git('rev-parse', '--is-shallow-repository')).toBe('false');
  });

  test("a managed release's version comes from its tag or stamp", async () => {
    const { repository, apply, git, write, head } = checkoutForTest(upstream);
    expect(await repository.resolve(' refs/tags/v0.22.9\r')).toMatchObject({ layout: 'managed', version: '0.22.9' });
    await apply('v0.22.9');
    expect((await repository.describe()).version).toBe('0.22.9');
    git('tag', '-d', 'v0.22.9');
    expect((await repository.describe()).version).toBeNull();
    write({ 'install-stamp.json': JSON.stringify({ baseVersion: '0.22.9', commit: head() }) });
    expect((await repository.describe()).version).toBe('0.22.9');
  });

  test('only a tag is a tag', async () => {
    const { repository, write, snapshot, capture, head } = checkoutForTest(upstream);
    write({ 'README.md': 'mine' });
    const { held_by } = await capture();
    const before = snapshot();
    for (const typed of ['-f', '.', '--orphan=x', 'main', 'HEAD', '', 'v*', 'v0.22.9~1', head(), `${held_by}`]) {
      await expect(repository.resolve(typed), typed).rejects.toThrow('There is no tag');
    }
    for (const typed of ['0.22.9', 'V0.22.9']) await expect(repository.resolve(typed)).rejects.toThrow('mean v0.22.9?');
    expect(snapshot()).toEqual(before);
  });

  test('a branch named like the tag is not taken for it', async () => {
    const { apply, git, head } = checkoutForTest(upstream);
    git('branch', 'v2026.7.7');
    await apply('v2026.7.7');
    expect(head()).toBe(upstream.commitOf('v2026.7.7'));
  });

  test('a moved tag is flagged, and is in the way of no other', async () => {
    const { repository, git } = checkoutForTest(upstream);
    git('tag', 'v2026.7.7');
    await expect(repository.resolve('v2026.7.7')).rejects.toThrow(/has moved.*tag -d -- v2026.7.7/);
    expect((await repository.resolve('v2026.10.1')).commit).toBe(upstream.commitOf('v2026.10.1'));
  });

  test('a partial clone needs the network only to resolve', async () => {
    const { repository, capture, restore, goOffline, snapshot, read } = checkoutForTest(upstream, { clone: 'partial' });
    const [before, point] = [snapshot(), await capture()];
    const { commit } = await repository.resolve('v2026.10.1');
    goOffline();
    await repository.switchTo(commit);
    expect(read('pyproject.toml')).toContain('0.21.0');
    const unfetched = { ...point, commit: upstream.commitOf('v2026.7.7') };
    await expect(restore(unfetched)).rejects.toThrow('is not wholly in');
    await restore(point);
    expect(snapshot()).toEqual(before);
  });
});

describe('planning', () => {
  test.each(['shallow', 'full'] as const)('a %s clone names the commits in either direction', async (clone) => {
    const { repository, git } = checkoutForTest(upstream, { at: 'v2026.7.7', clone });
    const rangeTo = async (tag: string) => repository.commitsTo(await repository.resolve(tag));
    const added = [{ subject: 'Release 0.21.0' }, { subject: 'Release 0.18.1' }];
    expect(await rangeTo('v2026.10.1')).toMatchObject({ added, removed: [], complete: true });
    expect(await rangeTo('v2026.4.16')).toMatchObject({ added: [], removed: [{ subject: 'Release 0.18.0' }] });
    expect(git('rev-parse', '--is-shallow-repository')).toBe(String(clone === 'shallow'));
  });

  test('offline, a shallow clone says that commits are missing', async () => {
    const { repository, goOffline } = checkoutForTest(upstream);
    const target = await repository.resolve('v2026.10.1');
    goOffline();
    expect(await repository.commitsTo(target)).toMatchObject({ added: [{ commit: target.commit }], complete: false });
  });

  test('an export has every file, and leaves the checkout alone', async () => {
    const { repository, home, snapshot, read } = checkoutForTest(upstream);
    const before = snapshot();
    await repository.exportTree((await repository.resolve('v2026.7.7.2')).commit, join(home, 'export'));
    expect(readdirSync(join(home, 'export'))).toContain('README.md');
    expect(read(join(home, 'export/pyproject.toml'))).toContain('0.18.1');
    expect(snapshot()).toEqual(before);
  });
});

describe('which repository', () => {
  test('a damaged .git is a plain error, even inside another repository', async () => {
    const { repository, write, git, home } = checkoutForTest(upstream);
    git('clone', '-q', '--bare', upstream.url, join(home, '.git'));
    write({ '.git/HEAD': 'damaged' });
    await expect(repository.describe()).rejects.toThrow(/^git \S+ failed in .*: not a git repository/);
  });

  test("git's variables and the user's hooks have no say", async () => {
    const { repo, env, write, read, head } = checkoutForTest(upstream);
    write({ '.git/hooks/post-checkout': '#!/bin/sh\ntouch ran\nexit 1\n' });
    const repository = new Repository(repo, { ...env, GIT_DIR: join(upstream.path, '.git'), EDITOR: 'vi' });
    await repository.switchTo((await repository.resolve('v2026.7.7')).commit);
    expect([head(), read('ran')]).toEqual([upstream.commitOf('v2026.7.7'), null]);
  });

  test('a missing git is named', async () => {
    await expect(new Repository(upstream.path, { PATH: upstream.wheels }).describe()).rejects.toThrow('not installed');
  });
});
