// The git commands that can throw away what is not committed.
import { relative } from 'node:path';
import type { Arg } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { alsoIgnored, ignoredIn } from './ignored.ts';
import { parsePathspec } from './pathspecs.ts';
import { pathspecsOf, reach, THIS_FOLDER, WHOLE_REPOSITORY } from './reach.ts';
import { repositoryOf } from './repository.ts';
import { both, changed, either, nested, type Selector, tracked, untracked } from './selections.ts';

/** No ref can be called this. */
const ONLY_A_PATH = /^[.:/]|[*?[\\\s]|\/$|\/\./;
const LIKE_A_FILE = /\.[a-z]{1,5}$/i;

export function losesWorkingTree(run: Invocation): void {
  reach(run, WHOLE_REPOSITORY, { actions: ['write'], select: changed, loses: true, denialsOnly: true });
}

export function reset(run: Invocation): void {
  if (run.has('--hard')) losesWorkingTree(run);
}

export function restore(run: Invocation): void {
  if (run.has('--staged') && !run.has('--worktree')) return;
  overwrite(run, pathspecsOf(run), run.has('--source'));
}

export function checkout(run: Invocation): void {
  const { operands, parsed } = run;
  const [first] = operands;
  const startsWithPath = first !== undefined && !run.has('-b', '-B') && isPath(run, first);
  const revisions = parsed.terminator ?? (startsWithPath ? 0 : 1);
  const paths = pathspecsOf(run, operands.slice(revisions));
  if (paths.length > 0 || run.has('-p', '--patch')) overwrite(run, paths, revisions > 0 && first !== undefined);
  else if (run.has('--force')) losesWorkingTree(run);
  if (run.has('-B')) run.loses();
}

function overwrite(run: Invocation, paths: readonly Arg[], isFromCommit: boolean): void {
  const select = isFromCommit ? tracked : changed;
  const actions = run.has('-p', '--patch') ? (['read', 'write'] as const) : (['write'] as const);
  reach(run, paths, { actions, select, otherwise: WHOLE_REPOSITORY, loses: true });
}

/** Git takes the word for a branch if there is one, and otherwise for a file that it tracks. */
function isPath(run: Invocation, word: Arg): boolean {
  if (!word.known) return false;
  if (ONLY_A_PATH.test(word.text)) return true;
  const repository = repositoryOf(run);
  if (repository?.hasBranch(word.text)) return false;
  if ((run.locate(word, false)?.type ?? 'missing') !== 'missing') return true;
  const index = repository?.gitDir === undefined ? undefined : repository.index;
  if (repository === undefined || index === undefined) return LIKE_A_FILE.test(word.text);
  const path = relative(repository.root, parsePathspec(word.text, repository).path);
  return index.tracks(path) || index.tracksBelow(path);
}

export function clean(run: Invocation): void {
  if (run.isDryRun) return;
  const extra = run.values('--exclude').flatMap((pattern) => (pattern.known ? pattern.text : '!*'));
  const byIgnoreRules: Selector = (repository) => {
    const isIgnored = alsoIgnored(extra, repository, run.has('-x') ? () => false : ignoredIn(repository));
    return (path, isFolder) =>
      run.has('-X') ? isFolder || isIgnored(path, false) !== false : !isIgnored(path, isFolder);
  };
  const entersFolders = run.has('-d', '-X') || run.operands.length > 0;
  const byDepth: Selector = (repository) => (path, isFolder) =>
    !isFolder || entersFolders || tracked(repository)(path, true);
  const own = both(both(untracked, byDepth), byIgnoreRules);
  const isForcedTwice = run.parsed.options.filter(({ name }) => name === '-f' || name === '--force').length > 1;
  const select = isForcedTwice ? either(own, nested) : own;
  reach(run, run.operands, { actions: ['write'], select, otherwise: THIS_FOLDER, loses: true });
}
