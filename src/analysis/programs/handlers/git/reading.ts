// The git commands that print what files hold, now or in the past.
import { WHOLE_TREE } from '../../../../core/access.ts';
import { isWithin } from '../../../../core/paths.ts';
import { type Arg, concat, dropLead, guessOf, known, leadOf } from '../../../arg.ts';
import { itemsOf } from '../../../stream.ts';
import { guessAt } from '../../guess.ts';
import type { Invocation } from '../../invocation.ts';
import { reach, THIS_FOLDER, WHOLE_REPOSITORY } from './reach.ts';
import { useRepository } from './remotes.ts';
import { repositoryOf } from './repository.ts';
import { changed, either, everything, onceTracked, type Selector, tracked, unignored } from './selections.ts';

/** `REV:path`, `:path` or `:2:path`. A colon inside braces belongs to the revision. */
const BEFORE_PATH = /^(?::[0-3]:|:(?![/(!^])|(?:[^:{]|\{[^{}]*\})+:)/;

export function log(run: Invocation): void {
  // `-L 1,5:file` and `-L :function:file`.
  for (const range of run.values('-L')) {
    const text = guessOf(range);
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
    const isNarrowed = paths.length > 0 || revisions.some((word) => isOnDisk(run, word));
    const isAgainstIndex = !run.has('--cached') && revisions.every((word) => isOnDisk(run, word));
    readOperands(run, run.operands, isAgainstIndex ? changed : tracked);
    if (!isNarrowed && !run.has('--cached') && !revisions.some(({ text }) => text.includes('..')))
      reach(run, WHOLE_REPOSITORY, { actions: ['read'], select: changed, denialsOnly: true });
  }
}

export function blame(run: Invocation): void {
  readOperands(run, run.operands, undefined);
  // It reads the working file too, through any folder that is a link.
  for (const word of run.operands) if (!word.known && word.shape === 'any') run.file('read', word);
}

export function catFile(run: Invocation): void {
  if (run.has('-t', '-s', '-e', '--batch-check')) return;
  const isBatch = run.has('--batch');
  const names = !isBatch
    ? run.operands
    : run.has('--batch-all-objects')
      ? undefined
      : itemsOf(run.context.stdin(), /[\n\0]/);
  if (names === undefined) run.unknownTarget('read', '--batch', 'the files that it prints cannot be known beforehand');
  for (const name of names ?? []) readObject(run, name);
}

export function grep(run: Invocation): void {
  const hasPattern = run.has('-e', '-f');
  const words = run.operands.slice(hasPattern ? 0 : 1);
  const [revisions, paths] = divide(run, words, hasPattern ? 0 : 1);
  const named = revisions.filter((word) => isOnDisk(run, word) || /[*?[]|^:/.test(word.text));
  for (const word of revisions) readObject(run, word, tracked);
  const heedsIgnoreRules = run.has('--no-index') ? run.has('--exclude-standard') : true;
  const others = heedsIgnoreRules && !run.has('--no-exclude-standard') ? unignored : everything;
  const select = run.has('--no-index', '--untracked', '--recurse-submodules') ? either(tracked, others) : tracked;
  reach(run, [...named, ...paths], { actions: ['read'], select, otherwise: THIS_FOLDER });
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

/** The words before `--`, which may be revisions, and those after it. */
function divide(run: Invocation, words: readonly Arg[], skipped = 0): [readonly Arg[], readonly Arg[]] {
  const end = Math.max(0, (run.parsed.terminator ?? Number.POSITIVE_INFINITY) - skipped);
  return [words.slice(0, end), words.slice(end)];
}

function isOnDisk(run: Invocation, word: Arg): boolean {
  return run.parsed.terminator === undefined && (run.locate(word, false)?.type ?? 'missing') !== 'missing';
}

function readOperands(run: Invocation, words: readonly Arg[], select: Selector | undefined): void {
  const [revisions, paths] = divide(run, words);
  const others = revisions.filter((word) => !readObject(run, word) && run.parsed.terminator === undefined);
  const named = others.filter((word) => isOnDisk(run, word) || (word.known && /[*?[]|^:/.test(word.text)));
  for (const word of others) if (!named.includes(word)) guessAt(run, word, ['read']);
  reach(run, named, { actions: ['read'], select, denialsOnly: true });
  reach(run, paths, { actions: ['read'], select, denialsOnly: paths.every((word) => word.known) });
}

/** Reads the file that a word such as `HEAD:src/app.ts` names. False for any other word. */
function readObject(run: Invocation, word: Arg, select?: Selector): boolean {
  const isPlainRevision = !word.known && word.shape !== 'any';
  const lead = BEFORE_PATH.exec(isPlainRevision ? word.guess : leadOf(word))?.[0];
  if (lead === undefined) {
    if (word.known || isPlainRevision) return false;
    run.unknownTarget('read', word.text, 'it could name any file in the repository');
    return BEFORE_PATH.test(word.guess) && readObject(run, known(word.guess), select);
  }
  const isPathKnown =
    isPlainRevision && !word.prefix.includes(':') && word.text.endsWith(word.guess.slice(lead.length - 1));
  const path = dropLead(isPathKnown ? known(word.guess) : word, lead.length);
  const magic = /^\.\.?\//.test(path.text) ? ':(literal)' : ':(top,literal)';
  const pathspec = path.known && run.cwd !== undefined ? concat([known(magic), path]) : path;
  reach(run, [pathspec], { actions: ['read'], select });
  return true;
}
