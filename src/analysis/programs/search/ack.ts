// `ag` and `ack`. Their own ignore rules are not relied on: each reads them in its own way.
import { basename } from 'node:path';
import type { Narrower, Tree } from '../../../core/access.ts';
import type { Arg } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { escapeGlob, globTest, regexTest } from './patterns.ts';
import { byOptions, isAbbreviated, matchingFiles, optionsNamed, orHere, readTrees } from './searching.ts';

export function ag(run: Invocation): void {
  const seesAll = run.has('--hidden', '-u') || isAbbreviated(run, '--hidden', '--unrestricted');
  const isUnrestricted = run.has('-u', '-a') || isAbbreviated(run, '--unrestricted', '--all-types');
  const ignored = isUnrestricted ? [] : run.values('--ignore').map((glob) => globTest(glob));
  // The pattern is tried on the whole path, so only one for its end says anything about a name.
  const wanted = run.values('-G').at(-1);
  const isWanted = wanted && /^\\\.\w+\$$/.test(wanted.text) ? regexTest(wanted, 'extended', true) : undefined;
  const tree: Tree = {
    followsLinks: run.has('-f') || isAbbreviated(run, '--follow'),
    reaches: (relative, isFolder) => {
      const name = basename(relative);
      if ((name.startsWith('.') && !seesAll) || ignored.some((test) => test(name))) return false;
      return isFolder || isWanted?.(name) !== false;
    },
  };
  search(
    run,
    1,
    tree,
    byOptions(run, ({ spelt }) => [`--ignore=${escapeGlob(basename(spelt))}`]),
  );
}

export function ack(run: Invocation): void {
  // ack cuts these values at commas.
  const [folders, files] = ['--ignore-dir', '--ignore-file'].map((name) =>
    run.values(name).flatMap(({ known, text }) => (known && !text.includes(',') ? text : [])),
  );
  const tree: Tree = {
    followsLinks: run.has('--follow'),
    reaches: (relative, isFolder) =>
      isFolder ? !folders?.includes(basename(relative)) : !files?.includes(`is:${basename(relative)}`),
  };
  const narrow = byOptions(run, ({ spelt, type }) => [
    `--ignore-${type === 'folder' ? 'dir=' : 'file=is:'}${basename(spelt)}`,
  ]);
  search(run, run.has('--match', '-f') ? 0 : 1, tree, narrow);
}

function search(run: Invocation, patterns: number, tree: Tree, narrow: Narrower | undefined): void {
  // `-C` takes the next word only if that is a number.
  const counts = optionsNamed(run, '-C').filter(({ value }) => value === undefined).length;
  const numbers = run.operands.filter(({ text }) => /^\d+$/.test(text)).slice(0, counts);
  const given = run.operands.filter((word) => !numbers.includes(word)).slice(patterns);
  if (given.length === 0 && run.context.isPiped && !run.has('-g', '-f')) return;
  const paths: readonly Arg[] = orHere(given);
  const onlyLists = run.has('-g') || (patterns === 0 && run.has('-f'));
  if (onlyLists) for (const path of orHere(given)) run.file('read', path);
  else readTrees(run, paths, () => tree, narrow);
  if ((onlyLists || run.has('-l')) && run.parsed.unlisted.length === 0)
    run.output = matchingFiles(run, paths, () => tree, '\n');
}
