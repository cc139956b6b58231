import type { Command, CommandAccess, Kind } from '../../core/access.ts';
import type { ResolvedPath } from '../../core/paths.ts';
import type { Arg } from '../arg.ts';
import type { Invocation } from './invocation.ts';

const SUBCOMMAND_LIKE = /^[a-z][a-z0-9:-]*$/;

/** Adds an `execute` access for each kind of the invocation, then everything else that it does. */
export function recordInvocation(run: Invocation, asWritten: readonly Arg[]): void {
  const { survey, context, parsed, isDryRun } = run;
  const here = survey.locate('.', run.cwd);
  const forbidden = isDryRun && run.forbidden === 'wipe' ? undefined : run.forbidden;
  const access = (
    kind: Kind,
    command: Command,
    path: ResolvedPath | undefined,
    note = run.note,
    denialsOnly = context.denialsOnly,
  ): CommandAccess => {
    return { type: 'command', action: 'execute', kind, command, path, cwd: here, note, forbidden, denialsOnly };
  };

  const command = commandOf(run);
  const accesses = [...(isDryRun ? (['inspect'] as const) : run.kinds)].flatMap((kind) => {
    const paths = kind !== 'destroy' ? [here] : run.losses.length > 0 ? run.losses : [undefined];
    return paths.map((path) => access(kind, command, path));
  });
  // The doubt may lie in a global option, so here none is dropped: `git status *` must not vouch for `git -c … status`.
  if (run.doubt) accesses.unshift(access('unknown', { words: asWritten.map(({ text }) => text) }, here, run.doubt));
  // A wrapper that adds nothing needs no allowance of its own, but a rule may still deny it by name.
  const isTransparent = accesses.length === 0 && run.output === undefined;
  const via = accesses[0] ?? access('inspect', command, here, undefined, context.denialsOnly || isTransparent);
  for (const each of accesses.length > 0 ? accesses : [via]) survey.add(each);

  if (parsed.path.some(({ word, usual }) => word !== usual)) {
    const words = command.words.map((word, index) => parsed.path[index - 1]?.usual ?? word);
    for (const each of accesses) survey.add({ ...each, command: { words }, denialsOnly: true });
  }
  for (const effect of run.effects) effect(via);
  if (run.output) context.print(run.output);
}

/** The words without the program's global options, and how many of them name the family. */
function commandOf({ program, parsed, isExact, kinds }: Invocation): Command {
  const { path, rest, operands, hasUnlistedSubcommand } = parsed;
  const words = [
    program,
    ...path.map(({ word }) => word),
    ...(hasUnlistedSubcommand ? operands : rest).map(({ text }) => text),
  ];
  const next = words[path.length + 1];
  const takesInNext = kinds.has('unknown') && next !== undefined && SUBCOMMAND_LIKE.test(next);
  return { words, family: isExact ? undefined : 1 + path.length + Number(takesInNext) };
}
