// The git commands that print what files hold, now or in the past.
import { WHOLE_TREE } from '../../../../core/access.ts';
import { isWithin } from '../../../../core/paths.ts';
import { type Arg, guessOf, known } from '../../../arg.ts';
import { itemsOf } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { divide, isPathspec, readObject, readOperands } from './operands.ts';
import { reach, THIS_FOLDER, WHOLE_REPOSITORY } from './reach.ts';
import { useRepository } from './remotes.ts';
import { repositoryOf } from './repository.ts';
import { changed, onceTracked, type Selector, tracked } from './selections.ts';

export function log(run: Invocation): void {
  // `-L 1,5:file` and `-L :function:file`.
  for (const range of run.values('-L')) {
    const text = guessOf(range);
    if (!range.known && range.shape === 'any') run.unknownTarget('read', range.text, 'it could name any file');
    for (let colon = text.indexOf(':', 1); colon > 0; colon = text.indexOf(':', colon + 1))
      run.file('read', known(text.slice(colon + 1)), { follow: false, denialsOnly: true });
  }
  readOperands(run, run.operands, showsLines(run, false) ? inHistory(run) : undefined);
}

export function show(run: Invocation): void {
  readOperands(run, run.operands, showsLines(run, true) ? inHistory(run) : undefined);
}

export function diff(run: Invocation): void {
  if (comparesFiles(run)) {
    for (const file of run.operands) run.file('read', file, { tree: WHOLE_TREE });
  } else if (!showsLines(run, true)) {
    readOperands(run, run.operands, undefined);
  } else {
    const [revisions, paths] = divide(run, run.operands);
    const named = run.parsed.terminator === undefined ? revisions.filter((word) => isPathspec(run, word)) : [];
    const isNarrowed = paths.length + named.length > 0;
    const isAgainstIndex = !run.has('--cached') && named.length === revisions.length;
    readOperands(run, run.operands, isAgainstIndex ? changed : tracked);
    if (!isNarrowed && !run.has('--cached') && !revisions.some(({ text }) => text.includes('..'))) readChanges(run);
  }
}

export function status(run: Invocation): void {
  if (run.has('-v', '--verbose')) readChanges(run);
}

function readChanges(run: Invocation): void {
  reach(run, WHOLE_REPOSITORY, { actions: ['read'], select: changed, denialsOnly: true });
}

export function blame(run: Invocation): void {
  for (const word of run.operands.slice(run.parsed.terminator)) {
    if (word.known || word.shape === 'any') run.file('read', word, { follow: false, denialsOnly: word.known });
  }
}

export function catFile(run: Invocation): void {
  if (run.has('-t', '-s', '-e', '--batch-check')) return;
  const names = run.has('--batch') ? batchNames(run) : run.operands;
  if (names === undefined) run.unknownTarget('read', '--batch', 'the files that it prints cannot be known beforehand');
  for (const name of names ?? []) readObject(run, name);
}

function batchNames(run: Invocation): Arg[] | undefined {
  return run.has('--batch-all-objects') ? undefined : itemsOf(run.context.stdin(), /[\n\0]/);
}

export function archive(run: Invocation): void {
  const [revision, ...paths] = run.operands;
  for (const remote of run.values('--remote')) useRepository(run, remote);
  if (revision === undefined || run.has('--remote')) return;
  if (!readObject(run, revision, tracked) || paths.length > 0)
    reach(run, paths, { actions: ['read'], select: tracked, otherwise: THIS_FOLDER });
}

function inHistory(run: Invocation): Selector {
  const paths = run.operands.slice(run.parsed.terminator).filter(({ text }) => !/^:[!^]/.test(text));
  return paths.every(({ text }) => /[*?[]/.test(text)) ? onceTracked : tracked;
}

function showsLines(run: Invocation, byDefault: boolean): boolean {
  if (run.has('--patch', '-U', '-S')) return true;
  return (
    byDefault && !run.has('--name-only', '--name-status') && !run.parsed.options.some(({ name }) => name === '--stat')
  );
}

/** Git compares two plain files when asked to, when there is no repository, and when one lies outside it. */
function comparesFiles(run: Invocation): boolean {
  if (run.has('--no-index')) return true;
  const repository = run.operands.length === 2 ? repositoryOf(run) : undefined;
  if (repository === undefined) return false;
  const paths = run.operands.map((word) => run.locate(word, false));
  if (repository.gitDir === undefined) return paths.every((path) => path && path.type !== 'missing');
  return paths.some((path) => path !== undefined && !isWithin(path.spelt, repository.root));
}
