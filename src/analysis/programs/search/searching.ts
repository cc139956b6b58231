// What grep, rg and their kin have in common.
import type { Narrower, Tree } from '../../../core/access.ts';
import type { ResolvedPath } from '../../../core/paths.ts';
import { shellQuote } from '../../../core/text.ts';
import { type Arg, known } from '../../arg.ts';
import { OPAQUE, type Stream, someLinesOf } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import type { GivenOption } from '../parse-arguments.ts';
import { filesOfTree, nameStream } from './names.ts';
import { anyOf, regexTest, type Syntax } from './patterns.ts';

export const HERE = known('.');

/** The first operand is the pattern, unless an option gives one. */
export function splitOperands(run: Invocation, hasPattern: boolean): { patterns: Arg[]; paths: readonly Arg[] } {
  const [first, ...rest] = run.operands;
  if (hasPattern || first === undefined) return { patterns: run.values('-e'), paths: run.operands };
  // A word that may be any number of words could be a path as well.
  const isUncounted = first.known ? first.optional : first.splits;
  return { patterns: [first], paths: isUncounted ? run.operands : rest };
}

/** The paths, and the working folder too if they might all be missing. */
export function orHere(paths: readonly Arg[]): readonly Arg[] {
  return paths.every((path) => path.known && path.optional) ? [...paths, HERE] : paths;
}

/** The options of these names, in the order given. */
export function optionsNamed(run: Invocation, ...names: string[]): GivenOption[] {
  return run.parsed.options.filter(({ rule }) => names.some((name) => rule.names.includes(name)));
}

/** Whether the first of two opposite options was given, and given last. */
export function isOn(run: Invocation, on: string, off: string): boolean {
  return optionsNamed(run, on, off).at(-1)?.rule.names.includes(on) ?? false;
}

/** Whether an option that is not listed could be short for one of these. */
export function isAbbreviated(run: Invocation, ...names: string[]): boolean {
  return run.parsed.unlisted.some(({ arg }) => names.some((name) => name.startsWith(arg.text)));
}

/** A narrower that adds these words for each offender after the command's own options. */
export function byOptions(run: Invocation, wordsFor: (offender: ResolvedPath) => string[]): Narrower | undefined {
  const at = run.context.optionsEnd;
  if (at === undefined) return undefined;
  return (offenders) =>
    offenders.map((offender) => ({ at, text: ` ${wordsFor(offender).map(quoteOption).join(' ')}` }));
}

function quoteOption(word: string): string {
  const [, name = '', value = word] = /^(--[\w-]+=)(.*)$/s.exec(word) ?? [];
  return name + shellQuote(value);
}

export function readTrees(
  run: Invocation,
  paths: readonly Arg[],
  treeOf: (path: Arg) => Tree,
  narrow?: Narrower,
): void {
  for (const path of paths) {
    const isFile = run.locate(path)?.type === 'file';
    if (path.text !== '-') run.file('read', path, isFile ? {} : { tree: treeOf(path), narrow });
  }
}

/** What `-l` prints. */
export function matchingFiles(
  run: Invocation,
  paths: readonly Arg[],
  treeOf: (path: Arg) => Tree,
  ending: string,
  narrow?: Narrower,
): Stream {
  const list = (path: Arg): (string | undefined)[] =>
    filesOfTree(run, path, treeOf(path))?.map((name) => (path === HERE ? name.slice(2) : name)) ?? [undefined];
  return nameStream(() => paths.flatMap(list), ending, narrow);
}

/** Options with which a filter still prints whole lines and nothing else. */
const KEEPS_LINES = /^-[viEFGPxwem]$/;

/** The lines of the input that may pass the patterns. */
export function filteredLines(run: Invocation, patterns: readonly Arg[], syntax: Syntax): Stream {
  const { options, unlisted } = run.parsed;
  if (unlisted.length > 0 || !options.every(({ rule }) => KEEPS_LINES.test(rule.names[0] ?? ''))) return OPAQUE;
  return () => {
    const content = someLinesOf(run.context.stdin)();
    if (content.type !== 'some-lines' || run.has('-w')) return content;
    if (content.text.includes('\0')) return { type: 'opaque' };
    const tests = patterns.map((pattern) => regexTest(pattern, syntax, run.has('-i'), run.has('-x')));
    const drops = run.has('-v');
    const lines = content.text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const kept = lines.filter((line) => anyOf(tests.map((test) => test(line.replace('\n', '')))) !== drops);
    return { ...content, text: kept.join('') };
  };
}
