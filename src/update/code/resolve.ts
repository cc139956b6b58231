import { printable, shellQuote } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import type { Layout } from '../install/index.ts';
import { describeRelease } from './describe.ts';
import type { Git } from './git.ts';
import { clearStaleLocks } from './locks.ts';
import { localTags, remoteTags } from './tags.ts';

export interface Target {
  readonly tag: string;
  readonly commit: string;
  readonly version: string | null;
  readonly layout: Layout;
  /** Why the local tag was not compared with the remote's, or null. */
  readonly offline: string | null;
}

export const FETCH_ALONE = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--progress'];

/** What was typed is only ever looked up among the tags, so it cannot be taken for a branch, a path or an option. */
export async function resolveTag(git: Git, typed: string): Promise<Target> {
  const [local, { remote, tags, offline }] = await Promise.all([localTags(git), remoteTags(git)]);
  const tag = typed.trim().replace(/^refs\/tags\//, '');
  const [here, there] = [local.get(tag), tags.get(tag)];
  const commit = there ?? here;
  if (!commit || tag.startsWith('guard/')) throw unknownTag(tag, [...local.keys(), ...tags.keys()], offline);
  if (here && here !== commit) {
    throw new UpdateError(
      `The tag ${printable(tag)} has moved: it is ${here.slice(0, 12)} here and ${commit.slice(0, 12)} on the remote. ` +
        `To trust the remote, run \`git -C ${shellQuote(git.path)} tag -d -- ${shellQuote(tag)}\` and try again.`,
    );
  }

  if (remote && !here) await fetchTag(git, remote, tag, commit);
  if ((await git.commitOf(`refs/tags/${tag}`)) !== commit) {
    throw new UpdateError(`The tag ${printable(tag)} names no commit, or moved while it was fetched.`);
  }
  await fetchFiles(git, commit);
  return { tag, commit, ...(await describeRelease(git, tag, commit)), offline };
}

export async function isShallow(git: Git): Promise<boolean> {
  return (await git.run(['rev-parse', '--is-shallow-repository'])) === 'true';
}

async function fetchTag(git: Git, remote: string, tag: string, commit: string): Promise<void> {
  await clearStaleLocks(git);
  // A depth would cut the history of a full clone, or of a commit that is here already.
  const depth = (await isShallow(git)) && !(await git.commitOf(commit)) ? ['--depth=1'] : [];
  const refspec = `refs/tags/${tag}:refs/tags/${tag}`;
  await git.run(['fetch', ...FETCH_ALONE, ...depth, '--', remote, refspec], { online: true });
}

/** A partial clone fetches files as it reads them, and a diff reads them all in one request. */
async function fetchFiles(git: Git, commit: string): Promise<void> {
  if (await git.hasFilesOf(commit)) return;
  await git.run(['diff-tree', '-r', '--shortstat', 'HEAD', commit], { online: true, patient: true });
}

function unknownTag(tag: string, known: readonly string[], offline: string | null): UpdateError {
  const missing = `There is no tag ${shellQuote(tag)}`;
  const meant = known.find((name) => name !== tag && [name, name.slice(1)].includes(tag.toLowerCase()));
  if (meant) return new UpdateError(`${missing}. Did you mean ${printable(meant)}?`);
  if (offline) return new UpdateError(`${missing} here, and it cannot be fetched. ${offline}`);
  return new UpdateError(`${missing}. \`guard update list\` shows the releases.`);
}
