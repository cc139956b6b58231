import { relative } from 'node:path';
import { type Arg, known } from '../../../arg.ts';
import type { Stream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { MAX_NAMES, nameStream as someOf, visitNames } from '../../search/names.ts';
import { parsePathspec } from './pathspecs.ts';
import { byExclusions, THIS_FOLDER, treeOf, WHOLE_REPOSITORY } from './reach.ts';
import { repositoryOf } from './repository.ts';
import type { Selector } from './selections.ts';

/** Git prints other names in quotes, unless it ends them with NUL. */
const NEEDS_NO_QUOTES = /^[ !#-[\]-~]*$/;

interface Listing {
  readonly select: Selector;
  /** It covers the whole working tree, and gives paths from the top of it. */
  readonly fromRoot?: boolean;
}

/** Some of the names that git would print. A file that is gone from the disk is left out, as nothing can read it. */
export function nameStream(run: Invocation, pathspecs: readonly Arg[], listing: Listing): Stream {
  const ending = run.has('-z') ? '\0' : '\n';
  return () => {
    const names = namesOf(run, pathspecs, listing);
    const isPlain = ending === '\0' || names?.every((name) => NEEDS_NO_QUOTES.test(name));
    return someOf(() => (names && isPlain ? names : [undefined]), ending, byExclusions(run))();
  };
}

function namesOf(run: Invocation, words: readonly Arg[], { select, fromRoot }: Listing): string[] | undefined {
  const repository = repositoryOf(run);
  if (repository?.gitDir === undefined || !words.every((word) => word.known)) return undefined;
  const parse = (list: readonly Arg[]) => list.map(({ text }) => parsePathspec(text, repository));
  const excluded = parse(words).filter(({ excludes }) => excludes);
  const included = parse(words).filter(({ excludes }) => !excludes);
  if (included.length === 0) included.push(...parse(fromRoot ? WHOLE_REPOSITORY : THIS_FOLDER));

  const names = new Set<string>();
  const start = fromRoot ? repository.root : repository.base;
  const isComplete = included.every((pathspec) => {
    const tree = treeOf(pathspec, excluded, select, repository);
    return visitNames(run, known(pathspec.top), 0, ({ path, relative: below, type }) => {
      const isReached = names.size <= MAX_NAMES && (below === '' || tree.reaches(below, type === 'folder'));
      if (isReached && (type === 'file' || type === 'link')) names.add(relative(start, path));
      return isReached;
    });
  });
  return isComplete ? [...names] : undefined;
}
