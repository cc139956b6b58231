// Follows bash's control flow through every branch at once. Code that seems never to run is judged all the same.
import { type ParsedScript, type Pipeline, parse, type Statement, type SyntaxNode } from 'unbash';
import { OPAQUE, Sink } from '../stream.ts';
import { judgeArithmetic } from './arithmetic.ts';
import { runAndOr, runCase, runIf } from './branches.ts';
import { judgeCondition } from './conditions.ts';
import { Expander } from './expander.ts';
import { type Frame, Input, type Interpreter, markUncertain, subshell } from './frame.ts';
import { runArithmeticFor, runFor, runWhile } from './loops.ts';
import { either, mergedByFolder, type Outcome, statesOf, union } from './outcome.ts';
import { execute, needsBash, unknowable } from './own-accesses.ts';
import { redirect } from './redirects.ts';
import { runCommand } from './simple-command.ts';
import type { State } from './state.ts';

/** The parser reads nested text again at each level, which in a text this long can add up to minutes. */
const LONG_TEXT = 8000;

export const interpreter: Interpreter = { runText, runScript, runNode, finishShell };

function runText(text: string, frame: Frame, state: State): Outcome {
  frame.budget.spendOnWords([{ text }]);
  const follow = (): Outcome => runScript(parse(text), { ...frame, source: text, isTop: frame.depth === 0 }, state);
  return text.length > LONG_TEXT ? frame.budget.timed(follow) : follow();
}

function runScript(script: ParsedScript, outer: Frame, state: State): Outcome {
  const { source = outer.source } = script;
  const frame: Frame = { ...outer, source, isTop: outer.isTop && script.source === undefined, aborts: [] };
  const [error] = script.errors ?? [];
  // Bash runs the lines before a mistake, so what could be parsed is still judged.
  if (error)
    unknowable(frame, state, [frame.source.slice(script.pos, script.end)], `it is not valid bash: ${error.message}`);
  return runList(script.commands, frame, [state], true);
}

function runList(statements: readonly Statement[], frame: Frame, start: readonly State[], isScript = false): Outcome {
  let outcome = either(...start);
  let lastLive = start;
  for (const [index, { command, background, end }] of statements.entries()) {
    const states = statesOf(outcome);
    if (states.length > 0) lastLive = states;
    // Under `set -e`, or after an error, the later commands print nothing.
    if (background || (index > 0 && !isCd(statements[index - 1]))) markUncertain(frame);
    const next = background ? inBackground(command, frame, lastLive) : runNode(command, frame, lastLive);
    outcome = states.length > 0 ? next : either();
    if (isScript && frame.aborts.length > 0 && endsLine(frame.source, end, statements[index + 1]))
      outcome = either(...union(statesOf(outcome), frame.aborts.splice(0)));
  }
  return outcome;
}

/** Whether it fails is followed exactly. */
function isCd(statement: Statement | undefined): boolean {
  return statement?.command.type === 'Command' && statement.command.name?.text === 'cd';
}

function endsLine(source: string, end: number, next: Statement | undefined): boolean {
  return next === undefined || /(?<!\\)\n|#/.test(source.slice(end, next.pos));
}

function runNode(node: SyntaxNode, frame: Frame, states: readonly State[]): Outcome {
  const [first] = states;
  if (first !== undefined && states.length === 1) return runFrom(node, frame, first);
  markUncertain(frame);
  const outcomes = (frame.budget.isShort ? mergedByFolder(states) : states).map((state) => runFrom(node, frame, state));
  return { ok: union(...outcomes.map(({ ok }) => ok)), failed: union(...outcomes.map(({ failed }) => failed)) };
}

function runFrom(node: SyntaxNode, frame: Frame, state: State): Outcome {
  switch (node.type) {
    case 'Command':
      return runCommand(node, frame, state);
    case 'Pipeline':
      return runPipeline(node, frame, state);
    case 'AndOr':
      return runAndOr(node, frame, state);
    case 'CompoundList':
      return runList(node.commands, frame, [state]);
    case 'BraceGroup':
      return runFrom(node.body, frame, state);
    case 'Subshell':
      return inSubshell(node.body, frame, [state]);
    case 'If':
      return runIf(node, frame, state);
    case 'Case':
      return runCase(node, frame, state);
    case 'For':
    case 'Select':
      return runFor(node, frame, state);
    case 'While':
      return runWhile(node, frame, state);
    case 'ArithmeticFor':
      return runArithmeticFor(node, frame, state);
    case 'Redirected': {
      const expander = new Expander(frame, state);
      const { ok, failed } = runFrom(node.command, redirect(node.redirects, [], expander).frame, expander.state);
      return { ok, failed: union(failed, [state]) };
    }
    case 'Function': {
      // Bash calls this one by itself.
      if (node.name.value === 'command_not_found_handle')
        unknowable(frame, state, [node.name.value], 'it changes what later words run');
      const functions = new Map(state.functions).set(node.name.value, { node, source: frame.source });
      return { ok: [{ ...state, functions }], failed: [] };
    }
    case 'TestCommand':
    case 'ArithmeticCommand': {
      const [expander, source] = [new Expander(frame, state), frame.source.slice(node.pos, node.end)];
      needsBash(frame, state, source);
      if (node.type === 'TestCommand') judgeCondition(node.expression, source, expander);
      else judgeArithmetic(node.expression, source, expander);
      execute(frame, state, 'inspect', [source.slice(0, 2)]);
      return either(expander.state);
    }
    case 'Coproc':
      unknowable(frame, state, ['coproc'], 'what is sent to it cannot be followed');
      return inSubshell(node.body, { ...frame, stdin: new Input(OPAQUE) }, [state]);
    default:
      unknowable(frame, state, [frame.source.slice(node.pos, node.end)], 'it is not understood');
      return either(state);
  }
}

function inSubshell(node: SyntaxNode, outer: Frame, states: readonly State[]): Outcome {
  const frame = subshell(outer);
  finishShell(frame, runNode(node, frame, states));
  return either(...states);
}

function inBackground(node: SyntaxNode, frame: Frame, states: readonly State[]): Outcome {
  const outcome = inSubshell(node, frame, states);
  const { detours } = frame.survey.planned;
  const seen = detours.length;
  if (!frame.denialsOnly) frame.jobs.push(() => detours.length > seen && inSubshell(node, frame, states));
  return outcome;
}

function finishShell({ traps, exits }: Frame, outcome: Outcome): void {
  if (traps.length === 0) return;
  const ends = union(statesOf(outcome), exits);
  for (const { text, frame, state } of traps.splice(0)) {
    for (const end of ends.length > 0 ? ends : [state]) finishShell(frame, runText(text, frame, end));
  }
}

function runPipeline({ commands, operators, prefixes }: Pipeline, frame: Frame, state: State): Outcome {
  const [only] = commands;
  if (only !== undefined && commands.length === 1) {
    const outcome = runFrom(only, frame, state);
    const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
    return isNegated ? { ok: outcome.failed, failed: outcome.ok } : outcome;
  }
  const runStages = (): void => {
    let { stdin } = frame;
    for (const [index, command] of commands.entries()) {
      const sink = index === commands.length - 1 ? frame.sink : new Sink();
      if (operators[index] === '|&') sink?.add(OPAQUE);
      inSubshell(command, { ...frame, stdin, sink }, [state]);
      stdin = new Input(sink?.stream ?? OPAQUE, true);
    }
  };
  const { detours } = frame.survey.planned;
  const seen = detours.length;
  runStages();
  // The stages run at once, so an earlier one may meet what a later one links or moves.
  if (detours.length > seen) runStages();
  return either(state);
}
