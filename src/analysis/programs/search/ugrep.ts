// Claude Code's shell runs ugrep for most calls of `grep`, and the system's grep for the rest. These are the ways in
// which ugrep reaches further.
import type { Tree } from '../../../core/access.ts';
import type { Arg } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';

/** The options that the catalogue need not list, and that open no more files in ugrep than in grep. */
const SHARED_SHORT = /^-[abchilnoqrsuvwxzEFGHILPRSTUVZ\d]*(?:[defmABCD].*)?$/s;
const SHARED_LONG =
  /^--(?:(?:basic|extended|perl)-regexp|fixed-strings|line-(?:number|buffered)|no-(?:filename|messages|ignore-case|group-separator)|only-matching|byte-offset|initial-tab|null-data|text|binary|help|version)$/;

export function mayBeUgrep(run: Invocation): boolean {
  return run.survey.setting.hasUgrep === true && run.program === 'grep';
}

/** A word that may bring in files past the filters: `--from=LIST`, `-g GLOB`, `--exclude=!NAME`. */
export function widening(run: Invocation): Arg | undefined {
  const own = run.parsed.unlisted.find(({ arg }) => !SHARED_SHORT.test(arg.text) && !SHARED_LONG.test(arg.text));
  return own?.arg ?? run.values('--include', '--exclude', '--exclude-dir').find(({ text }) => /^[!^]/.test(text));
}

/** To grep, `-3` is lines of context. To ugrep, it is how deep to search. */
export function setsDepth(run: Invocation): boolean {
  return run.has('-#');
}

/** ugrep may take a glob for a path or a list, and knows no classes by name. */
export function readsGlobOtherwise({ text }: Arg): boolean {
  return /[/,]|\[[:=.]/.test(text);
}

/** Without `-r`, a folder stands for the files right inside it. */
export function topOf(tree: Tree): Tree {
  return { ...tree, reaches: (relative, isFolder) => !isFolder && tree.reaches(relative, false) };
}
