import type { AndOr, Case, If, SyntaxNode } from 'unbash';
import { Expander } from './expander.ts';
import { type Frame, markUncertain } from './frame.ts';
import { either, type Outcome, statesOf, union } from './outcome.ts';
import type { State } from './state.ts';

export function runAndOr({ commands, operators }: AndOr, frame: Frame, state: State): Outcome {
  let outcome: Outcome = { ok: [state], failed: [] };
  for (const [index, command] of commands.entries()) {
    const onFailure = operators[index - 1] === '||';
    const [taken, skipped] = onFailure ? [outcome.failed, outcome.ok] : [outcome.ok, outcome.failed];
    if (skipped.length > 0) markUncertain(frame);
    const next = runBranch(command, frame, taken, skipped);
    outcome = onFailure
      ? { ok: union(next.ok, skipped), failed: next.failed }
      : { ok: next.ok, failed: union(next.failed, skipped) };
  }
  return outcome;
}

/** A branch that no state takes is judged from the others, and leaves none. */
function runBranch(node: SyntaxNode, frame: Frame, taken: readonly State[], others: readonly State[]): Outcome {
  if (taken.length > 0) return frame.interpreter.runNode(node, frame, taken);
  frame.interpreter.runNode(node, frame, others);
  return either();
}

export function runIf(node: If, frame: Frame, state: State): Outcome {
  markUncertain(frame);
  let remaining: readonly State[] = [state];
  const ends: (readonly State[])[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    const { ok, failed } = runBranch(clause, frame, remaining, [state]);
    ends.push(statesOf(runBranch(then, frame, ok, [state])));
    remaining = failed;
  }
  return either(...union(...ends, node.else ? statesOf(runBranch(node.else, frame, remaining, [state])) : remaining));
}

export function runCase({ word, items }: Case, frame: Frame, before: State): Outcome {
  markUncertain(frame);
  const expander = new Expander(frame, before);
  expander.text(word);
  for (const pattern of items.flatMap((item) => item.pattern)) expander.perhaps(() => expander.text(pattern));
  let entering: readonly State[] = [expander.state];
  let ends = entering;
  for (const { body, terminator } of items) {
    const after = statesOf(frame.interpreter.runNode(body, frame, entering));
    ends = union(ends, after);
    if (terminator === ';&' || terminator === ';;&') entering = union(entering, after);
  }
  return either(...ends);
}
