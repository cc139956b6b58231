import { relative } from 'node:path';
import type { FileAction, Narrower, Tree } from '../../../../core/access.ts';
import { isWithin } from '../../../../core/paths.ts';
import { shellQuote } from '../../../../core/text.ts';
import { type Arg, known } from '../../../arg.ts';
import { itemsOf } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { contentOf } from '../printing.ts';
import { type Pathspec, parsePathspec } from './pathspecs.ts';
import { type Repository, repositoryOf } from './repository.ts';
import type { Selector } from './selections.ts';

export const WHOLE_REPOSITORY: readonly Arg[] = [known(':/')];
export const THIS_FOLDER: readonly Arg[] = [known('.')];

interface Reach {
  readonly actions: readonly FileAction[];
  /** Which files it takes from a folder or a pattern. Without one, only what is named counts. */
  readonly select?: Selector | undefined;
  /** What it takes when no pathspec takes anything in. */
  readonly otherwise?: readonly Arg[];
  readonly denialsOnly?: boolean;
  /** What it reaches would be lost. */
  readonly loses?: boolean;
  readonly narrow?: Narrower | undefined;
}

/** Records what git does to the files that these pathspecs select. Git touches links, never their targets. */
export function reach(run: Invocation, words: readonly Arg[], how: Reach): void {
  const { actions, select, otherwise = [], denialsOnly, loses, narrow } = how;
  if (words.length + otherwise.length === 0) return;
  const repository = repositoryOf(run);
  const touch = (arg: Arg, tree?: Tree, isGuess = denialsOnly): void => {
    for (const action of actions)
      run.file(action, arg, { follow: false, tree, narrow: tree && narrow, denialsOnly: isGuess });
  };
  for (const word of repository ? words.filter((each) => !each.known) : [...words, ...otherwise]) {
    touch(word, undefined, denialsOnly && word.known);
    if (loses) run.loses();
  }
  if (repository === undefined) return;

  const given = words.flatMap((word) => (word.known ? { word, ...parsePathspec(word.text, repository) } : []));
  const excluded = given.filter(({ excludes, word }) => excludes && !word.optional);
  const included: Pathspec[] = given.filter(({ excludes }) => !excludes);
  if (words.length === excluded.length) {
    const defaults = otherwise.length > 0 || words.length === 0 ? otherwise : WHOLE_REPOSITORY;
    included.push(...defaults.map(({ text }) => parsePathspec(text, repository)));
  }
  for (const pathspec of included) {
    const top = known(pathspec.top);
    const isFolder = run.survey.setting.remote || run.locate(top, false)?.type === 'folder';
    touch(top, select && isFolder ? treeOf(pathspec, excluded, select, repository) : undefined);
    if (pathspec.path !== pathspec.top) touch(known(pathspec.path), undefined, true);
    if (loses) losesFilesAt(run, pathspec.top);
  }
}

/** Unlike `run.loses`, it is never a wipe: git leaves most of a home folder that is also a repository. */
function losesFilesAt(run: Invocation, path: string): void {
  run.kinds.add('destroy');
  run.losses.push(run.locate(known(path), false));
}

export function treeOf(
  pathspec: Pathspec,
  excluded: readonly Pathspec[],
  select: Selector,
  repository: Repository,
): Tree {
  const { root, survey } = repository;
  const top = survey.locate(pathspec.top, undefined, false)?.real ?? pathspec.top;
  const isSelected = isWithin(top, root) ? select(repository) : () => true;
  const lead = top === root ? '' : `${relative(root, top)}/`;
  return {
    followsLinks: false,
    reaches: (below, isFolder) => {
      if (below === '.git' || below.endsWith('/.git')) return false;
      if (isFolder) return isSelected(lead + below, true);
      const path = `${pathspec.top}/${below}`;
      return (
        pathspec.matches(path) && !excluded.some(({ matches }) => matches(path)) && isSelected(lead + below, false)
      );
    },
  };
}

/** Adds a pathspec that leaves out each offender. */
export function byExclusions(run: Invocation): Narrower | undefined {
  const { terminator } = run.parsed;
  const next = terminator === undefined ? undefined : run.operands[terminator];
  const at = terminator === undefined ? run.context.optionsEnd : next && run.context.startOf(next);
  const base = repositoryOf(run)?.base;
  if (at === undefined || base === undefined) return undefined;
  return (offenders) =>
    offenders.map(({ real }) => {
      const path = relative(base, real);
      const word = shellQuote(`:(exclude${/[*?[\\]/.test(path) ? ',literal' : ''})${path}`);
      return { at, text: next ? `${word} ` : ` ${word}` };
    });
}

/** These operands, and the pathspecs in the file that `--pathspec-from-file` names. */
export function pathspecsOf(run: Invocation, operands: readonly Arg[] = run.operands): readonly Arg[] {
  const listed = run.values('--pathspec-from-file').flatMap((file) => {
    const items = itemsOf((file.text === '-' ? run.context.stdin : contentOf(run, file))(), /\r?\n/);
    // Git would unquote such a line.
    if (items && !items.some(({ text }) => text.startsWith('"'))) return items;
    run.unknownTarget('read', file.text, 'the files that it lists cannot be known beforehand');
    return THIS_FOLDER;
  });
  return [...operands, ...listed];
}
