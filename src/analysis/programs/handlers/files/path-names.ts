// What the programs that work on names print, so that `cd "$(dirname X)"` and `t=$(mktemp)` can be followed.
import { posix } from 'node:path';
import { type Arg, concat, known } from '../../../arg.ts';
import { SILENT, someLinesOf, textStream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';

/** One line for each name, unless any of them cannot be worked out. */
function printEach(run: Invocation, names: readonly Arg[], lineOf: (name: string) => string | undefined): void {
  if (run.parsed.unlisted.length > 0 || names.length === 0) return;
  const lines = names.map((name) => (name.known ? lineOf(name.text) : undefined));
  if (lines.includes(undefined)) return;
  const all = textStream(`${lines.join('\n')}\n`);
  run.output = names.some((name) => name.known && name.optional) ? someLinesOf(all) : all;
}

export function dirname(run: Invocation): void {
  printEach(run, run.operands, (name) => posix.dirname(name).replace(/(?<=[^/])\/+$/, ''));
}

export function basename(run: Invocation): void {
  const takesMany = run.has('-a', '--multiple', '-s');
  const suffix = (takesMany ? run.values('-s').at(-1) : run.operands[1]) ?? known('');
  if (!suffix.known || (!takesMany && run.operands.length > 2)) return;
  printEach(run, takesMany ? run.operands : run.operands.slice(0, 1), (name) => {
    const last = posix.basename(name) || name.slice(0, 1);
    return last !== suffix.text && last.endsWith(suffix.text) ? last.slice(0, last.length - suffix.text.length) : last;
  });
}

export function realpath(run: Invocation): void {
  const resolves = run.program.endsWith('realpath') || run.parsed.options.length > 0;
  if (!resolves || run.has('--relative-to') || run.survey.setting.remote) return;
  printEach(run, run.operands, (name) => {
    const path = run.locate(known(name));
    // For what is missing, it may fail and print nothing.
    return path?.type !== 'missing' || run.has('-m', '--canonicalize-missing') ? path?.real : undefined;
  });
}

/** The random part of the name gets a stand-in that no other file has. */
export function mktemp(run: Invocation): void {
  const [given] = run.operands;
  const chosen = run.values('-p', '--tmpdir').findLast(({ text }) => text !== '');
  const isInFolder = given === undefined || run.has('-t', '-p', '--tmpdir');
  const folder = isInFolder ? [chosen ?? run.context.exported('TMPDIR') ?? known('/tmp'), known('/')] : [];
  const nameWith = (mark: string): Arg =>
    concat([...folder, given ?? known('tmp.XXXXXXXXXX'), known(mark), ...run.values('--suffix')]);

  let name = nameWith('');
  for (let count = 2; isTaken(run, name); count++) name = nameWith(String(count));
  run.file('write', name);
  run.leaves(name, run.has('-d') ? { type: 'folder' } : { type: 'file', content: SILENT });
  run.output = textStream(concat([name, known('\n')]));
}

function isTaken(run: Invocation, name: Arg): boolean {
  return posix.basename(name.text).includes('XXX') && (run.locate(name, false)?.type ?? 'missing') !== 'missing';
}
