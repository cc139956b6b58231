// Git's operands may be revisions, files in a revision, or pathspecs.
import { type Arg, concat, dropLead, known, leadOf } from '../../../arg.ts';
import { guessAt } from '../../guess.ts';
import type { Invocation } from '../../invocation.ts';
import { reach } from './reach.ts';
import { repositoryOf } from './repository.ts';
import type { Selector } from './selections.ts';

/** `REV:path`, `:path` or `:2:path`. A colon inside braces belongs to the revision. */
const BEFORE_PATH = /^(?::[0-3]:|:(?![/(!^])|(?:[^:{]|\{[^{}]*\})+:)/;

export function readOperands(run: Invocation, words: readonly Arg[], select: Selector | undefined): void {
  const [revisions, paths] = divide(run, words);
  const others = revisions.filter((word) => !readObject(run, word) && run.parsed.terminator === undefined);
  const named = others.filter((word) => isPathspec(run, word));
  // A word that is not on disk is a revision, but the disk cannot always be seen.
  const isBlind = run.survey.setting.remote || run.cwd === undefined;
  for (const word of others) if (isBlind || word.text.startsWith('.')) guessAt(run, word, ['read']);
  reach(run, [...named, ...paths], { actions: ['read'], select, denialsOnly: true });
}

/** Reads the file that a word such as `HEAD:src/app.ts` names. False for any other word. */
export function readObject(run: Invocation, word: Arg, select?: Selector): boolean {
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

/** The words before `--`, which may be revisions, and those after it. */
export function divide(run: Invocation, words: readonly Arg[]): [readonly Arg[], readonly Arg[]] {
  const end = run.parsed.terminator ?? words.length;
  return [words.slice(0, end), words.slice(end)];
}

/** Without `--`, git takes a word for a pathspec only if it is on disk, or has wildcards or magic. */
export function isPathspec(run: Invocation, word: Arg): boolean {
  if (!word.known) return false;
  return (
    /^:[(!^]|^:\/$|^[^:{]*[*?[]/.test(word.text) ||
    (run.locate(word, false)?.type ?? 'missing') !== 'missing' ||
    isFromTop(run, word)
  );
}

/** `:/text` is also a search of the commit messages. */
function isFromTop(run: Invocation, word: Arg): boolean {
  const root = word.text.startsWith(':/') ? repositoryOf(run)?.root : undefined;
  return root !== undefined && isPathspec(run, known(root + word.text.slice(1)));
}
