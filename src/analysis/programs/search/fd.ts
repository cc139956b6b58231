import { basename } from 'node:path';
import type { Narrower } from '../../../core/access.ts';
import { shellQuote } from '../../../core/text.ts';
import { type Arg, known } from '../../arg.ts';
import { SILENT } from '../../stream.ts';
import type { ProgramEntry } from '../entry.ts';
import { grammarOf } from '../grammar.ts';
import { Invocation } from '../invocation.ts';
import { parseArguments } from '../parse-arguments.ts';
import { pathsBelow } from './fd-matches.ts';
import { ANY_NAMES, eachOf, printsSomeOfIt, withParts } from './found-commands.ts';
import { MAX_NAMES, nameStream } from './names.ts';
import { escapeGlob } from './patterns.ts';
import { HERE } from './searching.ts';

/** The options besides `-x` and `-X`, which take every word up to a `;`. */
const OPTIONS: ProgramEntry = {
  flags: `-s --case-sensitive -i --ignore-case -1 -q --quiet --prune --one-file-system --show-errors -h --help -V
    --version --no-require-git`,
  options: {
    '-H --hidden': {},
    '-I --no-ignore --no-ignore-vcs --no-ignore-parent': {},
    '-u --unrestricted': {},
    '-L --follow': {},
    '-g --glob': {},
    '-F --fixed-strings': {},
    '-p --full-path --regex': {},
    '-0 --print0': {},
    '-a --absolute-path -l --list-details --strip-cwd-prefix': {},
    '-e --extension': 'text',
    '-t --type': 'text',
    '-E --exclude': 'text',
    '-d --max-depth --maxdepth': 'text',
    '--search-path': 'text',
    '--min-depth --exact-depth -S --size --changed-within --changed-before --newer --older -o --owner': 'text',
    '-c --color -j --threads --max-results --batch-size --and': 'text',
  },
};
const RUNS = /^(?:(-[HIuLsigFp]*)([xX])|--exec|--exec-batch)$/;

export function fd(run: Invocation): void {
  const own: Arg[] = [];
  const commands: { readonly isBatch: boolean; readonly words: Arg[] }[] = [];
  let words = own;
  for (const word of run.operands) {
    const match = words === own ? RUNS.exec(word.text) : null;
    if (match) {
      if (match[1] && match[1] !== '-') own.push(known(match[1]));
      words = [];
      commands.push({ isBatch: /X$|batch$/.test(word.text), words });
    } else if (words !== own && word.text === ';') words = own;
    else words.push(word);
  }

  const search = new Invocation(run.program, parseArguments(own, grammarOf(OPTIONS)), run.context);
  for (const { arg } of search.parsed.unlisted) run.notUnderstood(`Guard does not know its option ${arg.text}`);
  for (const { text } of search.parsed.wild)
    run.unknownTarget('execute', text, 'this word cannot be known beforehand, and could be any option');
  const given = [...search.operands.slice(1), ...search.values('--search-path')];
  const starts = given.length > 0 ? given : [HERE];
  for (const start of starts) run.file('read', start);

  const at = run.operands[0] ? run.context.startOf(run.operands[0]) : run.context.optionsEnd;
  const narrow: Narrower = (offenders) =>
    offenders.flatMap(({ spelt }) => {
      const option = `-E ${shellQuote(escapeGlob(basename(spelt)))}`;
      return at === undefined ? [] : { at, text: run.operands[0] ? `${option} ` : ` ${option}` };
    });
  const list = (): (string | undefined)[] => starts.flatMap((start) => pathsBelow(search, start) ?? [undefined]);
  if (commands.length === 0) {
    if (!search.has('-a')) run.output = nameStream(list, search.has('-0') ? '\0' : '\n', narrow);
    return;
  }

  run.output = SILENT;
  printsSomeOfIt(run);
  const paths = list();
  const isKnown = paths.length <= MAX_NAMES && !paths.includes(undefined) && !search.has('-a');
  const names = isKnown ? paths.map((text = ''): Arg => ({ known: true, text, optional: true, narrow })) : undefined;
  for (const { isBatch, words } of commands) {
    const marked = words.findIndex(({ text }) => /\{[/.]*\}/.test(text));
    const [before, after] = marked < 0 ? [words, []] : [words.slice(0, marked), words.slice(marked + 1)];
    const filled = (name: Arg): Arg[] => withParts(marked < 0 ? [] : words.slice(marked, marked + 1), name);
    if (isBatch && (names?.length ?? 2) > 1)
      run.start([...before, ...(names ?? [ANY_NAMES]).flatMap(filled), ...after]);
    else for (const name of eachOf(names)) run.start(withParts(words, name));
  }
}
