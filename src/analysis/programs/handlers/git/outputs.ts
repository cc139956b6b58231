// What git prints, as far as Guard can work it out without running it.
import type { Arg } from '../../../arg.ts';
import { OPAQUE, shapedStream, textStream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { nameStream } from './names.ts';
import { type Repository, repositoryOf } from './repository.ts';
import { changed, either, fresh, tracked, untracked } from './selections.ts';

const PRINTS_A_NAME = /^(?:--(?:short(?:=\d+)?|abbrev-ref|verify|quiet|symbolic-full-name|is-[a-z-]+)|-q)$/;

export function revParse(run: Invocation): void {
  const words = run.parsed.rest;
  const [only] = words;
  if (words.length === 1 && only && /^--(?:show-toplevel|(?:absolute-)?git-dir|git-common-dir)$/.test(only.text)) {
    run.output = () => {
      const folder = folderOf(repositoryOf(run), only.text);
      return folder === undefined ? OPAQUE() : textStream(`${folder}\n`)();
    };
    return;
  }
  // It echoes any word that is no revision, so only the usual spellings of one will do.
  const isRevision = (word: Arg): boolean =>
    word.known && /^[\w@][\w@/{}~^.-]*$/.test(word.text) && !word.text.includes('..');
  const names = words.filter(({ text }) => !PRINTS_A_NAME.test(text));
  if (names.length <= 1 && names.every(isRevision)) run.output = shapedStream('word');
}

function folderOf(repository: Repository | undefined, option: string): string | undefined {
  if (repository?.gitDir === undefined) return undefined;
  if (option === '--show-toplevel') return repository.root;
  const folder = option === '--git-common-dir' ? repository.commonDir : repository.gitDir;
  const isBeside = folder === `${repository.base}/.git` && option !== '--absolute-git-dir';
  return isBeside ? '.git' : folder;
}

/** `rev-list --count`, and one commit's id from `rev-list` or `log`. */
export function commitIds(run: Invocation): void {
  const isList = run.parsed.path[0]?.word === 'rev-list';
  const options = run.parsed.rest
    .filter((word) => !run.operands.includes(word))
    .map(({ text }) => text)
    .join(' ');
  if (isList && options === '--count') run.output = shapedStream('number');
  const others = options.replace(/(?:^| )(?:-1|-n ?1|--max-count=1)(?= |$)/, '').trim();
  const printsId = isList ? /^(?:--tags|--all)?$/ : /^--(?:format|pretty)=(?:t?format:)?%[Hh]$/;
  if (others !== options && printsId.test(others)) run.output = shapedStream('word');
}

export function listedFiles(run: Invocation): void {
  if (!hasOnly(run, /^(?:-[zcmdo]+|--(?:cached|modified|deleted|others|exclude-standard))$/)) return;
  const others = run.has('--exclude-standard') ? fresh : untracked;
  const asked = [
    ...(run.has('-c', '--cached') ? [tracked] : []),
    ...(run.has('-m', '--modified', '-d', '--deleted') ? [changed] : []),
    ...(run.has('-o', '--others') ? [others] : []),
  ];
  run.output = nameStream(run, run.operands, { select: asked.length > 0 ? asked.reduce(either) : tracked });
}

export function changedNames(run: Invocation): void {
  if (!run.has('--name-only') || !hasOnly(run, /^(?:-z|--(?:name-only|cached|staged|diff-filter(?:=\w+)?))$/)) return;
  const revisions = run.parsed.terminator ?? run.operands.length;
  const select = revisions === 0 && !run.has('--cached') ? changed : tracked;
  run.output = nameStream(run, run.operands.slice(revisions), { select, fromRoot: true });
}

function hasOnly(run: Invocation, option: RegExp): boolean {
  return run.parsed.rest.every((word) => run.operands.includes(word) || word.text === '--' || option.test(word.text));
}
