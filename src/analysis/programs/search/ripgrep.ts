import { basename, relative } from 'node:path';
import type { Tree } from '../../../core/access.ts';
import type { ResolvedPath } from '../../../core/paths.ts';
import { type Arg, unknown } from '../../arg.ts';
import { SILENT } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { typeTest } from './file-types.ts';
import { anyOf, escapeGlob, UNSURE } from './patterns.ts';
import {
  byOptions,
  filteredLines,
  isOn,
  matchingFiles,
  optionsNamed,
  orHere,
  readTrees,
  splitOperands,
} from './searching.ts';
import { byIgnoreFiles, byLines, linesOf } from './skipping.ts';

export function ripgrep(run: Invocation): void {
  const onlyLists = run.has('--files');
  const { patterns, paths: given } = splitOperands(run, onlyLists || run.has('-e', '-f'));
  if (run.has('-h', '--type-list')) return;
  // The program gets each file in turn, and may do more than read it.
  for (const program of run.values('--pre')) run.start([program, unknown('…')]);
  if (given.length === 0 && run.context.isPiped && !onlyLists && !run.has('-f')) {
    run.output = filteredLines(run, patterns, run.has('-F') ? 'fixed' : 'extended');
    return;
  }

  const paths = orHere(given);
  const treeOf = (start: Arg): Tree => treeBelow(run, start);
  const narrow = byOptions(run, (offender) => ['-g', `!${globFor(offender, paths, run)}`]);
  if (onlyLists) for (const path of paths) run.file('read', path);
  else readTrees(run, paths, treeOf, narrow);
  if (run.has('-q')) run.output = SILENT;
  else if (onlyLists || run.has('-l'))
    run.output = matchingFiles(run, paths, treeOf, run.has('-0') ? '\0' : '\n', narrow);
}

/** Its path where the search prints paths from the working folder, and otherwise its name. */
function globFor({ spelt }: ResolvedPath, paths: readonly Arg[], { cwd }: Invocation): string {
  const isAnchored = cwd !== undefined && paths.every(({ text }) => !/^\/|\.\.|\/\.?\/|\/\.$/.test(text));
  return escapeGlob(isAnchored ? `/${relative(cwd, spelt)}` : basename(spelt)).replace(/ $/, '[ ]');
}

/** Globs decide first, then ignore files, then types. A hidden name is skipped only if none of them asks for it. */
function treeBelow(run: Invocation, start: Arg): Tree {
  const unrestricted = optionsNamed(run, '-u').length;
  const seesHidden = unrestricted > 1 || isOn(run, '--hidden', '--no-hidden') || run.has('--ignore-file');
  const ignoresNothing = unrestricted > 0 || run.has('--no-ignore', '--no-ignore-parent');
  const ignoring = byIgnoreFiles(run, start, [
    ...(run.has('--no-ignore-dot') ? [] : ['.rgignore', '.ignore']),
    ...(run.has('--no-ignore-vcs') ? [] : ['.gitignore']),
  ]);
  const byGlobs = globRule(run, start);
  const types = run.values('-t').map((type) => (run.has('--type-add') ? UNSURE : typeTest(type)));
  const maxDepth = Number(/^\d+$/.exec(run.values('-d').at(-1)?.text ?? '')?.[0] ?? Infinity);

  return {
    followsLinks: isOn(run, '--follow', '--no-follow'),
    reaches: (path, isFolder) => {
      if (maxDepth < Infinity && path.split('/').length > maxDepth) return false;
      const chosen = byGlobs?.(path, isFolder);
      if (chosen !== undefined) return chosen;
      const name = basename(path);
      const ignored = ignoresNothing && seesHidden ? 'unmatched' : ignoring(path, isFolder);
      if (ignored === 'ignored' && !ignoresNothing) return false;
      if (types.length > 0 && !isFolder) return anyOf(types.map((test) => test(name))) !== false;
      return seesHidden || !name.startsWith('.') || ignored === 'kept' || ignored === 'unknown';
    },
  };
}

/** Whether the globs choose a path. Undefined when they leave it to the other rules. */
function globRule(run: Invocation, start: Arg): ((path: string, isFolder: boolean) => boolean | undefined) | undefined {
  const globs = [...run.values('-g'), ...run.values('--iglob')];
  if (globs.length === 0) return undefined;
  const ignoresCase = run.has('--iglob', '--glob-case-insensitive');
  // A glob that is not understood may choose anything, and excludes nothing.
  const lines = globs.flatMap((glob) => linesOf(glob) ?? (glob.text.startsWith('!') ? [] : ['*']));
  const choosesOnly = lines.some((line) => !line.startsWith('!')) && !globs.some(({ text }) => text === '');
  const rules = [false, ...(ignoresCase ? [true] : [])].map((folds) => byLines(run, start, lines, folds));
  // Here a line that matches chooses the path, and a `!` line drops it.
  return (path, isFolder) => {
    const answers = rules.map((rule) => rule(path, isFolder));
    if (answers.includes('ignored') || (choosesOnly && answers.includes('kept') && new Set(answers).size > 1))
      return true;
    return answers.every((answer) => answer === 'kept') || (choosesOnly && !isFolder) ? false : undefined;
  };
}
