// Which files of the working tree a git command reaches.
import { dirname } from 'node:path';
import { ignoredIn } from './ignored.ts';
import type { Repository } from './repository.ts';

/** The path is from the top of the working tree. For a folder: whether any file in it could be selected. */
type Selection = (path: string, isFolder: boolean) => boolean;
export type Selector = (repository: Repository) => Selection;

export const everything: Selector = () => () => true;

export const tracked: Selector = (repository) => (path, isFolder) => {
  const { index } = repository;
  return index === undefined || (isFolder ? index.tracksBelow(path) : index.tracks(path));
};

/** A file beside tracked ones may be in the history although it is ignored today. */
export const onceTracked: Selector = (repository) => (path, isFolder) => !isFolder || tracked(repository)(path, true);

/** Tracked, and perhaps no longer as git last saw it. */
export const changed: Selector = (repository) => {
  const isTracked = tracked(repository);
  return (path, isFolder) => isTracked(path, isFolder) && (isFolder || mayHaveChanged(path, repository));
};

function mayHaveChanged(path: string, { index, root, survey }: Repository): boolean {
  return !index?.isUnchanged(path, survey.disk.stat(`${root}/${path}`));
}

/** Git passes over the repositories that lie inside this one. */
export const untracked: Selector = (repository) => (path, isFolder) =>
  isFolder ? !isOwnRepository(path, repository) : !repository.index?.tracks(path);

/** What lies in such a repository, whatever its own ignore rules say. */
export const nested: Selector = (repository) => {
  const isInside = (path: string): boolean =>
    path !== '.' && (isOwnRepository(path, repository) || isInside(dirname(path)));
  return (path, isFolder) => isInside(isFolder ? path : dirname(path));
};

function isOwnRepository(folder: string, { root, survey, index }: Repository): boolean {
  if (index === undefined || index.tracksBelow(folder)) return false;
  const marker = survey.disk.stat(`${root}/${folder}/.git`);
  return marker !== undefined && (marker.isFile() || survey.disk.stat(`${root}/${folder}/.git/objects`) !== undefined);
}

export const unignored: Selector = (repository) => {
  const isIgnored = ignoredIn(repository);
  return (path, isFolder) => !isIgnored(path, isFolder);
};

/** What `git status` lists as untracked. */
export const fresh: Selector = (repository) => both(untracked, unignored)(repository);

export function both(first: Selector, second: Selector): Selector {
  return (repository) => {
    const [a, b] = [first(repository), second(repository)];
    return (path, isFolder) => a(path, isFolder) && b(path, isFolder);
  };
}

export function either(first: Selector, second: Selector): Selector {
  return (repository) => {
    const [a, b] = [first(repository), second(repository)];
    return (path, isFolder) => a(path, isFolder) || b(path, isFolder);
  };
}
