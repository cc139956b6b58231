import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { type Layout, layoutOf, MANAGED_MARKER } from '../install/index.ts';
import { isRelease, newestFirst, versionInTag } from '../releases.ts';
import type { Git } from './git.ts';
import type { CodeRecord } from './record.ts';
import { localTags } from './tags.ts';

export type Description = Pick<CodeRecord, 'commit' | 'branch' | 'tag' | 'version' | 'release_date'>;

/** In the order in which they are believed. */
const VERSION_FILES = ['hermes_cli/__init__.py', 'pyproject.toml'];
const VERSION = /^(?:__version__|version)\s*=\s*["']([\w.+-]+)["']/m;
const RELEASE_DATE = /^__release_date__\s*=\s*["']([\w.-]+)["']/m;
const Stamp = v.pipe(v.string(), v.parseJson(), v.object({ baseVersion: v.string(), commit: v.string() }));

export async function describe(git: Git): Promise<Description> {
  const [[commit, ref], tags] = await Promise.all([head(git), localTags(git)]);
  const here = [...tags.keys()].filter((tag) => tags.get(tag) === commit && !tag.startsWith('guard/'));
  const tag = here.filter(isRelease).sort(newestFirst)[0] ?? here[0] ?? null;
  const branch = ref.startsWith('refs/heads/') ? ref.slice('refs/heads/'.length) : null;
  const read = (name: string): string =>
    existsSync(join(git.path, name)) ? readFileSync(join(git.path, name), 'utf8') : '';

  // In managed sources the version is a placeholder.
  if (layoutOf(git.path) === 'managed') {
    const stamp = v.safeParse(Stamp, read('install-stamp.json'));
    const stamped = stamp.success && stamp.output.commit === commit ? stamp.output.baseVersion : null;
    return { commit, branch, tag, version: (tag && versionInTag(tag)) ?? stamped, release_date: null };
  }
  const source = VERSION_FILES.map(read).join('\n');
  return { commit, branch, tag, version: find(VERSION, source), release_date: find(RELEASE_DATE, source) };
}

/** What a release would be, read without checking it out. */
export async function describeRelease(
  git: Git,
  tag: string,
  commit: string,
): Promise<{ version: string | null; layout: Layout }> {
  const present = await git.list(['ls-tree', '--name-only', commit, MANAGED_MARKER, ...VERSION_FILES]);
  if (present.includes(MANAGED_MARKER)) return { version: versionInTag(tag), layout: 'managed' };
  const files = VERSION_FILES.filter((name) => present.includes(name));
  const sources = await Promise.all(files.map((name) => git.run(['cat-file', 'blob', `${commit}:${name}`])));
  return { version: find(VERSION, sources.join('\n')) ?? versionInTag(tag), layout: 'classic' };
}

async function head(git: Git): Promise<[commit: string, ref: string]> {
  // Fails with git's own reason where this is no repository, or another user's.
  const commit = await git.run(['rev-parse', '--verify', '--quiet', 'HEAD^{commit}'], { mayMiss: true });
  if (!commit) {
    throw new UpdateError(`No commit is checked out in ${printable(git.path)}. Check out a branch or a tag there.`);
  }
  return [commit, await git.run(['rev-parse', '--symbolic-full-name', 'HEAD'])];
}

function find(pattern: RegExp, text: string): string | null {
  return pattern.exec(text)?.[1] ?? null;
}
