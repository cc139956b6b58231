import { basename } from 'node:path';
import { type Tree, WHOLE_TREE } from '../../../core/access.ts';
import { type Arg, known } from '../../arg.ts';
import { SILENT, type Stream, shapedStream } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { nameStream } from './names.ts';
import { anyOf, escapeGlob, globTest, type Syntax, type TextTest, UNSURE } from './patterns.ts';
import {
  byOptions,
  filteredLines,
  HERE,
  isAbbreviated,
  matchingFiles,
  optionsNamed,
  orHere,
  readTrees,
  splitOperands,
} from './searching.ts';
import { mayBeUgrep, readsGlobOtherwise, setsDepth, topOf, widening } from './ugrep.ts';

/** Whether grep may open a file or folder, given the forms of its name that patterns are tried on. */
type Filter = (names: readonly string[], isFolder: boolean) => boolean;

export function grep(run: Invocation): void {
  const { patterns, paths } = splitOperands(run, run.has('-e', '-f'));
  const isUgrep = mayBeUgrep(run);
  const wider = isUgrep ? widening(run) : undefined;
  if (wider) {
    run.unknownTarget('read', wider.text, "this shell's grep is ugrep, where that option may bring in other files");
    readTrees(run, orHere(paths), () => WHOLE_TREE);
    return;
  }
  const isRecursive =
    (isUgrep && setsDepth(run)) ||
    run.has('-r', '-R') ||
    isAbbreviated(run, '--recursive', '--dereference-recursive') ||
    run.program.endsWith('rgrep') ||
    run.values('-d').some((action) => !/^(?:read|skip)$/.test(action.text));
  const mayOpen = filterOf(run);
  const isOpened = (path: Arg): boolean =>
    !path.known || path === HERE || mayOpen(endsOf(path.text), run.locate(path)?.type === 'folder');
  const given = isRecursive ? orHere(paths) : paths;
  const opened = run.has('--include', '--exclude', '--exclude-dir') ? given.filter(isOpened) : given;

  const tree: Tree = {
    followsLinks: run.has('-R') || isAbbreviated(run, '--dereference-recursive'),
    reaches: (relative, isFolder) => mayOpen([relative.slice(relative.lastIndexOf('/') + 1)], isFolder),
  };
  const narrow = byOptions(run, ({ spelt, type }) => [
    `--exclude${type === 'folder' ? '-dir' : ''}=${escapeGlob(basename(spelt))}`,
  ]);
  // Leaving out the only file would leave nothing to search.
  const options = opened.length > 1 ? { narrow } : {};
  for (const path of opened) {
    const type = opened.length > 1 || isRecursive || isUgrep ? run.locate(path)?.type : undefined;
    if (isRecursive && type !== 'file') readTrees(run, [path], () => tree, narrow);
    else if (isUgrep && type === 'folder') readTrees(run, [path], () => topOf(tree), narrow);
    else if (path.text !== '-') run.file('read', path, options);
  }

  const ending = run.has('-Z') ? '\0' : '\n';
  if (run.has('-q')) run.output = SILENT;
  else if (!run.has('-l')) run.output = linesPrinted(run, patterns, given) ?? run.output;
  else if (isRecursive) run.output = matchingFiles(run, opened, () => tree, ending);
  else if (given.length > 0)
    run.output = nameStream(() => opened.map((path) => (path.known ? path.text : undefined)), ending);
}

function linesPrinted(run: Invocation, patterns: readonly Arg[], paths: readonly Arg[]): Stream | undefined {
  const [only = known('-'), other] = paths;
  const isUnlabelled = only.known && !other && !run.has('-H', '-r', '-R', '-d') && !run.program.endsWith('rgrep');
  if (run.has('-c') && isUnlabelled) return shapedStream('number');
  return paths.length === 0 ? filteredLines(run, patterns, syntaxOf(run)) : undefined;
}

function syntaxOf(run: Invocation): Syntax {
  if (run.has('-F') || run.program.endsWith('fgrep')) return 'fixed';
  return run.has('-E', '-P') || run.program.endsWith('egrep') ? 'extended' : 'basic';
}

/** An operand is matched whole, and from after each slash. */
function endsOf(path: string): string[] {
  return path.split('/').map((_, index, names) => names.slice(index).join('/'));
}

/** The last pattern that matches decides. With none, a file is searched unless `--include` came first. */
function filterOf(run: Invocation): Filter {
  const testOf = (glob: Arg): TextTest => (mayBeUgrep(run) && readsGlobOtherwise(glob) ? UNSURE : globTest(glob));
  const rules = optionsNamed(run, '--include', '--exclude', '--exclude-from').map(({ rule, value = known('') }) => ({
    includes: rule.names.includes('--include'),
    test: rule.names.includes('--exclude-from') ? UNSURE : testOf(value),
  }));
  const folders = run
    .values('--exclude-dir')
    .map((glob) => testOf(glob.known ? known(glob.text.replace(/(?<=[^/])\/+$/, '')) : glob));
  const byDefault = rules[0]?.includes !== true;
  rules.reverse();
  return (names, isFolder) => {
    const matches = (test: TextTest): boolean | undefined => anyOf(names.map(test));
    if (isFolder) return !folders.some(matches);
    for (const { includes, test } of rules) {
      const answer = matches(test);
      if (answer || (answer === undefined && includes)) return includes;
    }
    return byDefault;
  };
}
