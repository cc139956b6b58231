import type { Kind } from '../../core/access.ts';
import { DOWNLOAD, shapedStream, someLinesOf } from '../stream.ts';
import type { ProgramEntry, Role } from './entry.ts';
import type { Grammar } from './grammar.ts';
import type { Invocation } from './invocation.ts';
import type { Parsed } from './parse-arguments.ts';
import { use, useOperands } from './roles.ts';

const ASKS_FOR_HELP = /^--(?:help|version)$/;

/** Says what a catalogued program does with its parsed arguments. */
export function applyEntry(run: Invocation, grammar: Grammar<ProgramEntry>): void {
  const { options, hasUnlistedSubcommand } = run.parsed;
  const { entry } = grammar;
  if (onlyAsksForHelp(run.parsed)) {
    run.is('inspect');
    return;
  }

  const stated = [entry, ...options.map(({ rule }) => rule)];
  const byOptions = options.flatMap(({ rule }) => rule.kind ?? []).filter((kind) => kind !== 'unknown');
  run.is(
    ...(byOptions.length > 0 ? byOptions : hasUnlistedSubcommand ? (['unknown'] as const) : [entry.kind ?? []].flat()),
  );
  run.note = stated.findLast(({ note, kind }) => note && (kind !== 'unknown' || stated.length === 1))?.note;
  run.forbidden = stated.find(({ forbidden }) => forbidden)?.forbidden;
  run.isExact = entry.exact ?? false;
  run.isDryRun = options.some(({ rule }) => rule.dry_run);
  if (entry.prints) run.output = outputOf(run, entry.prints);

  // The folder comes first, since the other paths start from it.
  const valued = options.toSorted((a, b) => Number(b.rule.value === 'folder') - Number(a.rule.value === 'folder'));
  for (const { rule, name, value } of valued) {
    if (rule.value && value) use(run, rule.value, value);
    if (rule.kind === 'unknown') run.notUnderstood(rule.note ?? `${name} can make it do anything`);
  }

  const operands = stated.findLast((each) => each.operands)?.operands;
  if (hasUnlistedSubcommand) judgeUnlistedSubcommand(run);
  else if (operands || !entry.handle) useOperands(run, operands ?? guessRole(run.kinds), run.operands, entry.fallback);
  if (!hasUnlistedSubcommand) entry.handle?.(run);
  grammar.after?.(run);
  judgeLooseWords(run);
}

function onlyAsksForHelp({ grammar: { entry }, path, rest, options, unlisted }: Parsed): boolean {
  // `yarn test --help` runs the project's script.
  const passesItOn = entry.raw || (path.length > 0 && entry.kind === 'run');
  return (
    !passesItOn && rest.length === 1 && ASKS_FOR_HELP.test(rest[0]?.text ?? '') && options.length + unlisted.length <= 1
  );
}

function outputOf(run: Invocation, prints: 'number' | 'word' | 'some-lines' | 'download'): Invocation['output'] {
  if (prints === 'download') return DOWNLOAD;
  // With a file, `wc` prints its name too, and `sort` no longer reads its input.
  if (prints === 'some-lines') return run.operands.length === 0 ? someLinesOf(run.context.stdin) : run.output;
  return prints === 'word' || run.operands.length === 0 ? shapedStream(prints) : run.output;
}

function guessRole(kinds: ReadonlySet<Kind>): Role {
  return kinds.has('inspect') || kinds.has('run') ? 'maybe-read' : 'maybe';
}

function judgeUnlistedSubcommand(run: Invocation): void {
  const [word] = run.operands;
  run.note = 'Guard does not know this subcommand';
  useOperands(run, 'maybe');
  if (word === undefined || word.known) return;
  run.runsUnknownCode(word.text, 'its subcommand cannot be known beforehand');
  run.forbidden ??= run.parsed.grammar.subcommand('\0')?.entry.forbidden;
}

/** Options that are not listed, and words that could turn out to be options. */
function judgeLooseWords(run: Invocation): void {
  const { unlisted, wild, grammar } = run.parsed;
  for (const { arg, isHarmless } of unlisted) {
    if (!isHarmless) run.notUnderstood(`Guard does not know its option ${arg.text.replace(/=.*/s, '')}`);
    use(run, isHarmless ? guessRole(run.kinds) : 'maybe', arg);
  }
  // No option makes a program that already runs any code do more.
  const isOpenAnyway = run.kinds.has('run') && grammar.acceptsAnyFlag && !grammar.entry.subcommands;
  if (!grammar.hasPotentOptions || isOpenAnyway) return;
  for (const { text } of wild)
    run.unknownTarget('execute', text, 'this word cannot be known beforehand, and could be any option');
}
