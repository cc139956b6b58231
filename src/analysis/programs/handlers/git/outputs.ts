// What git prints, as far as Guard can work it out without running it.
import { relative } from 'node:path';
import { type Arg, known } from '../../../arg.ts';
import { type Content, OPAQUE, shapedStream, textStream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { parsePathspec } from './pathspecs.ts';
import { type Repository, repositoryOf } from './repository.ts';
import { mayHaveChanged } from './selections.ts';

const PRINTS_A_NAME = /^(?:--(?:short(?:=\d+)?|abbrev-ref|verify|quiet|symbolic-full-name|is-[a-z-]+)|-q)$/;
/** Git prints other names in quotes, unless it ends them with NUL. */
const NEEDS_NO_QUOTES = /^[ !#-[\]-~]*$/;
const MAX_NAMES = 10_000;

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

export function listedFiles(run: Invocation): void {
  if (!hasOnly(run, /^(?:-[zcmd]|--(?:cached|modified|deleted|exclude-standard))$/)) return;
  const onlyChanged = run.has('-m', '--modified', '-d', '--deleted') && !run.has('-c', '--cached');
  run.output = () => trackedNames(run, run.operands, { onlyChanged, fromRoot: false });
}

/** A file that a commit has deleted is not among them, but nor is it there to be read. */
export function changedNames(run: Invocation): void {
  if (!run.has('--name-only') || !hasOnly(run, /^(?:-z|--(?:name-only|cached|staged|diff-filter(?:=\w+)?))$/)) return;
  const revisions = run.parsed.terminator ?? run.operands.length;
  const onlyChanged = revisions === 0 && !run.has('--cached');
  run.output = () => trackedNames(run, run.operands.slice(revisions), { onlyChanged, fromRoot: true });
}

function hasOnly(run: Invocation, option: RegExp): boolean {
  return run.parsed.rest.every((word) => run.operands.includes(word) || word.text === '--' || option.test(word.text));
}

function trackedNames(
  run: Invocation,
  words: readonly Arg[],
  how: { onlyChanged: boolean; fromRoot: boolean },
): Content {
  const repository = repositoryOf(run);
  const index = repository?.gitDir === undefined ? undefined : repository.index;
  if (repository === undefined || index === undefined || !words.every((word) => word.known)) return OPAQUE();
  const { root, base } = repository;
  const parse = ({ text }: Arg) => parsePathspec(text, repository);
  const given = words.map(parse);
  const excluded = given.filter(({ excludes }) => excludes);
  const included =
    given.length > excluded.length
      ? given.filter(({ excludes }) => !excludes)
      : [parse(known(how.fromRoot ? ':/' : '.'))];

  const names = index.paths
    .filter(
      (path) =>
        [included, excluded].map((list) => list.some(({ matches }) => matches(`${root}/${path}`))).join() ===
        'true,false',
    )
    .filter((path) => !how.onlyChanged || mayHaveChanged(path, repository))
    .map((path) => (how.fromRoot || base === root ? path : relative(base, `${root}/${path}`)));
  const end = run.has('-z') ? '\0' : '\n';
  if (names.length > MAX_NAMES || (end === '\n' && !names.every((name) => NEEDS_NO_QUOTES.test(name)))) return OPAQUE();
  return { type: 'some-lines', text: names.map((name) => name + end).join('') };
}
