import { dirname } from 'node:path';
import { baseName } from '../../core/match/command-pattern.ts';
import type { ResolvedPath } from '../../core/paths.ts';
import { type Arg, guessOf, known } from '../arg.ts';
import { type Context, forDenials } from '../context.ts';
import { applyEntry } from './apply-entry.ts';
import { CATALOGUE } from './catalogue/index.ts';
import { recordInvocation } from './command-accesses.ts';
import type { ProgramEntry } from './entry.ts';
import { grammarOf } from './grammar.ts';
import { Invocation } from './invocation.ts';
import { parseArguments } from './parse-arguments.ts';
import { useOperands } from './roles.ts';
import { runScript } from './scripts.ts';

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew|\/snap)?\/s?bin$/;
/** Where installed programs live, as opposed to the project's or the agent's own. */
const INSTALLED =
  /^\/(?:usr|opt|snap|nix|etc|var\/lib|Applications|Library)\/|\/\.(?:local|cargo|nvm|pyenv|bun|deno)\/|\/go\/bin\//;
const AS_WRITTEN: ProgramEntry = { raw: true };

/** Adds the accesses of one program run with these words. */
export function runProgram(words: readonly Arg[], context: Context): void {
  const [program, ...args] = words;
  if (program === undefined) return;
  const isComputed = !program.known || program.optional === true;
  const file = !isComputed && program.text.includes('/') ? context.survey.locate(program.text, context.cwd) : undefined;
  const systemPath = file && systemPathOf(file, program.text);
  const name = baseName(systemPath ?? guessOf(program));
  const taught = context.survey.setting.programs;
  const builtIn = isComputed ? undefined : catalogued(name);
  const lesson = isComputed ? undefined : (taught.get(program.text) ?? taught.get(name));
  // A taught entry lifts no denial: where only denials count the catalogue wins, and elsewhere it is heard as well.
  const entry = context.denialsOnly ? (builtIn ?? lesson) : (lesson ?? builtIn);
  if (builtIn && entry !== builtIn) runProgram(words, forDenials(context));

  const parsed = parseArguments(args, grammarOf<ProgramEntry>(entry ?? AS_WRITTEN));
  const run = new Invocation(program.text, parsed, context);
  const isOwnFile = program.text.includes('/') && systemPath === undefined && !isComputed;
  if (entry) applyEntry(run, parsed.grammar);
  else if (isOwnFile && file && !INSTALLED.test(file.spelt)) useOperands(run, 'maybe-read');
  else judgeUnlisted(run, program);
  // Whatever its name, `./ls` is not `ls`.
  if (isOwnFile && !taught.has(program.text)) judgeOwnFile(run, program, args);
  else if (isOwnFile) searchOwnFile(program, args, context);
  // A link to a system program is that program, to denials too.
  if (systemPath !== undefined && name !== baseName(program.text))
    run.start([known(name), ...args], { denialsOnly: true });
  recordInvocation(run, words);
}

/** Its path in one of the system's program folders, if it is there or is a link to there. */
function systemPathOf({ spelt, real }: ResolvedPath, written: string): string | undefined {
  const candidates = written.includes('/../') ? [real] : [spelt, real];
  return candidates.find((path) => SYSTEM_FOLDER.test(dirname(path)));
}

export function entryFor(name: string, { survey }: Pick<Context, 'survey'>): ProgramEntry | undefined {
  return survey.setting.programs.get(name) ?? catalogued(name);
}

/** `python3.12` is `python`, and `mkfs.ext4` is `mkfs`. */
function catalogued(name: string): ProgramEntry | undefined {
  return CATALOGUE.get(name) ?? CATALOGUE.get(name.replace(/^([a-z+]+)-?\d[\d.]*$|^(mkfs)\..*/, '$1$2'));
}

/** A script that the policy teaches by its path is still searched for denials. */
function searchOwnFile(program: Arg, args: readonly Arg[], context: Context): void {
  const run = new Invocation(program.text, parseArguments(args, grammarOf(AS_WRITTEN)), forDenials(context));
  runScript(run, program, args);
  recordInvocation(run, [program, ...args]);
}

function judgeOwnFile(run: Invocation, program: Arg, args: readonly Arg[]): void {
  const wasExact = run.isExact;
  run.kinds.delete('inspect');
  runScript(run, program, args);
  run.isDryRun = false;
  run.isExact = wasExact;
}

function judgeUnlisted(run: Invocation, program: Arg): void {
  const { operands } = run;
  useOperands(run, 'maybe');
  if (!program.known || program.optional) {
    run.runsUnknownCode(program.text, "the program's name is computed");
    if (guessOf(program) !== '_') run.start([known(baseName(guessOf(program))), ...operands], { denialsOnly: true });
    return;
  }
  run.is('unknown');
  run.note = 'Guard does not know this program; the user can teach it under "programs:" in the policy';
  // It may be a wrapper, and its leading options may be global ones.
  const wrapped = operands.findIndex((arg) => arg.known && entryFor(baseName(arg.text), run.context) !== undefined);
  if (wrapped >= 0) run.start(operands.slice(wrapped), { denialsOnly: true });
  const firstOperand = operands.findIndex(({ text }) => !text.startsWith('-'));
  if (firstOperand > 0) run.start([program, ...operands.slice(firstOperand)], { denialsOnly: true });
}
