import { messageOf } from '../../core/errors.ts';
import { isRelease, newestFirst } from '../releases.ts';
import type { Git } from './git.ts';

/** The commit of each tag. */
export type Tags = ReadonlyMap<string, string>;

export interface RemoteTags {
  readonly remote?: string;
  readonly tags: Tags;
  /** Why the remote could not be asked, or null. */
  readonly offline: string | null;
}

export interface ReleaseList {
  readonly releases: readonly { readonly tag: string; readonly commit: string; readonly current: boolean }[];
  /** Why only local tags are listed, or null. */
  readonly offline: string | null;
}

export async function listReleases(git: Git, head: string): Promise<ReleaseList> {
  const [local, { tags, offline }] = await Promise.all([localTags(git), remoteTags(git)]);
  const releases = [...new Map([...local, ...tags])]
    .filter(([tag]) => isRelease(tag))
    .map(([tag, commit]) => ({ tag, commit, current: commit === head }));
  return { releases: releases.sort((a, b) => newestFirst(a.tag, b.tag)), offline };
}

export async function localTags(git: Git): Promise<Tags> {
  return parseTags(await git.list(['show-ref', '--head', '--tags', '--dereference'], { mayMiss: true }));
}

export async function remoteTags(git: Git): Promise<RemoteTags> {
  const remote = await remoteOf(git);
  if (!remote) return { tags: new Map(), offline: 'The repository has no remote.' };
  try {
    const lines = await git.list(['ls-remote', '--tags', '--', remote], { online: true });
    return { remote, tags: parseTags(lines), offline: null };
  } catch (error) {
    return { tags: new Map(), offline: messageOf(error) };
  }
}

export async function remoteOf(git: Git): Promise<string | undefined> {
  const remotes = await git.list(['remote']);
  return remotes.includes('origin') ? 'origin' : remotes[0];
}

/** An annotated tag has a second line, ending in `^{}`, with its commit. It replaces the first. */
function parseTags(lines: readonly string[]): Tags {
  return new Map(
    lines.flatMap((line) => {
      const [, id, tag] = /^(\w+)\srefs\/tags\/(.+?)(?:\^\{\})?$/.exec(line) ?? [];
      return id && tag ? [[tag, id]] : [];
    }),
  );
}
