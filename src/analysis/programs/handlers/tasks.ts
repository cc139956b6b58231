import { KINDS, type Kind } from '../../../core/access.ts';
import { type Arg, guessOf, known } from '../../arg.ts';
import { buildOf } from '../../code/makefile.ts';
import { sourceOfFile, textToSearch } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { runSource } from '../scripts.ts';

const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'].map(known);

/** For build tools that take any number of goals, some of which do more than build. */
export function judgeGoals(patterns: Readonly<Partial<Record<Kind, RegExp>>>): (run: Invocation) => void {
  return (run) => {
    for (const kind of KINDS) if (run.operands.some(({ text }) => patterns[kind]?.test(text))) run.kinds.add(kind);
  };
}

/** The recipes of the goals and of what they depend on are followed for denials. */
export function make(run: Invocation): void {
  const named = run.values('--file');
  const files = named.length > 0 ? named : MAKEFILES.filter((file) => run.locate(file)?.type === 'file').slice(0, 1);
  const texts = [...run.values('--eval').map(guessOf), ...files.map((file) => makefileText(run, file))];
  const { setup, recipes, isComplete } = buildOf(texts.join('\n'), {
    words: run.operands.map(({ text }) => text),
    exported: (name) => run.context.exported(name)?.text,
    include: (name) => {
      if (run.locate(known(name))?.type !== 'file') return '';
      run.file('read', known(name), { denialsOnly: true });
      return makefileText(run, known(name));
    },
  });
  if (!isComplete) run.unsearched('the makefile expands to too much text');
  for (const line of run.has('--dry-run') ? setup : [...setup, ...recipes])
    run.startShell(known(line), { denialsOnly: true });
}

function makefileText(run: Invocation, file: Arg): string {
  const source = sourceOfFile(file.text === '-' ? known('/dev/stdin') : file, run.cwd, run.survey, run.context.stdin);
  if (source.type === 'foreign') runSource(run, source, undefined);
  return textToSearch(source, run);
}

/** The words before `--` are tools, which it fetches if they are missing. */
export function miseExec(run: Invocation): void {
  const toolCount = run.parsed.terminator ?? run.operands.length;
  if (toolCount > 0) run.kinds.add('install');
  run.start(run.operands.slice(toolCount));
}

/** Beside other words, the same option may mean something else or be passed on. */
export function mayShowVersion(run: Invocation): void {
  const { path, rest } = run.parsed;
  if (path.length === 0 && rest.length === 1 && /^-(?:v|V|version)$/.test(rest[0]?.text ?? '')) run.is('inspect');
}
