import type { ArithmeticFor, CompoundList, For, Select, While } from 'unbash';
import { type Arg, known } from '../arg.ts';
import { itemsOf, OPAQUE } from '../stream.ts';
import { judgeArithmetic } from './arithmetic.ts';
import { TooComplex } from './budget.ts';
import { assign, isName } from './environment.ts';
import { Expander } from './expander.ts';
import { hasDefaultSeparators } from './fields.ts';
import { type Frame, Input, markUncertain } from './frame.ts';
import { blur, either, isSame, type Outcome, statesOf, union } from './outcome.ts';
import { execute } from './own-accesses.ts';
import { PARAMETERS, type State, withVariable } from './state.ts';
import { hasPositions, valuesOf } from './variables.ts';

type Round = (states: readonly State[]) => readonly State[];

/** Each round can only turn more things unknown, so a loop settles long before this. */
const MAX_ROUNDS = 20;

const MAY_READ_PART_OF_A_LINE = /\b(?:read|dd|od|xxd|hexdump|eval|head\b.*-(?:c|-b))\b/;

/** One run of a loop's body. A `break` may leave outer loops too, so they hear of it. */
function bodyOf(
  body: CompoundList,
  frame: Frame,
): (states: readonly State[]) => { ends: readonly State[]; breaks: State[] } {
  return (states) => {
    const breaks: State[] = [];
    const ends = statesOf(frame.interpreter.runNode(body, { ...frame, breaks }, states));
    frame.breaks?.push(...breaks);
    return { ends: union(ends, breaks), breaks };
  };
}

/** Follows a loop for any number of rounds: whatever a round changes becomes unknown, until nothing more does. */
function anyNumberOfTimes({ survey, budget }: Frame, start: State, round: Round): State {
  const writes = survey.written.length;
  let state = start;
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const next = round([state]).reduce(blur, state);
    // The second round finds the files as the first left them.
    if (budget.isShort) return next;
    if (isSame(next, state) && (count > 0 || survey.written.length === writes)) return state;
    state = next;
  }
  throw new TooComplex('a loop does not settle');
}

/** Follows the body for values that come in any order, or not at all, until no round leaves anything new. */
function inAnyOrder(name: string, values: readonly Arg[], body: CompoundList, frame: Frame, start: State): Outcome {
  markUncertain(frame);
  const run = bodyOf(body, frame);
  const forgetName = (state: State): State => withVariable(state, name, { values: undefined });
  const round: Round = (states) =>
    values
      .flatMap((value) => run(states.map((state) => assign(frame, state, name, asOneValue(value)))).ends)
      .map(forgetName);
  return either(anyNumberOfTimes(frame, forgetName(start), round));
}

/** Undefined for a word that splits. */
function asOneValue(value: Arg): Arg[] | undefined {
  if (value.known) return [{ ...value, optional: false, unordered: false }];
  return value.splits ? undefined : [value];
}

/** Follows the body once for each value. */
function forEachValue(name: string, values: readonly Arg[], body: CompoundList, frame: Frame, start: State): Outcome {
  if (!hasPositions(values)) return inAnyOrder(name, values, body, frame, start);
  const run = bodyOf(body, frame);
  let states: readonly State[] = [start];
  let left: readonly State[] = [];
  // The body is judged even if there is nothing to loop over today.
  if (values.length === 0) run([assign(frame, start, name, [known('_')])]);
  for (const value of values) {
    const { ends, breaks } = run(union(states.map((state) => assign(frame, state, name, [value]))));
    [states, left] = [ends, union(left, breaks)];
  }
  return either(...union(states, left));
}

export function runFor(node: For | Select, frame: Frame, state: State): Outcome {
  const expander = new Expander(frame, state);
  const anything: Arg = { known: false, text: '$@', prefix: '', guess: '_', shape: 'any', splits: true };
  const listed = node.wordlist?.flatMap((word) => expander.fields(word)) ?? valuesOf(PARAMETERS, state) ?? [anything];
  return forEachValue(node.name.value, node.type === 'Select' ? [anything] : listed, node.body, frame, expander.state);
}

export function runWhile(node: While, frame: Frame, state: State): Outcome {
  const reading = linesRead(node, frame, state);
  if (reading) {
    execute(frame, state, 'inspect', ['read', reading.name], { family: 1 });
    const { ok } = forEachValue(reading.name, reading.lines, node.body, { ...frame, stdin: new Input(OPAQUE) }, state);
    return either(...union(ok.map((end) => assign(frame, end, reading.name, undefined))));
  }
  markUncertain(frame);
  const [test, run] = [bodyOf(node.clause, frame), bodyOf(node.body, frame)];
  return either(
    anyNumberOfTimes(frame, state, (states) => {
      const tested = test(states).ends;
      return union(tested, run(tested.length > 0 ? tested : states).ends);
    }),
  );
}

export function runArithmeticFor(node: ArithmeticFor, frame: Frame, state: State): Outcome {
  const source = frame.source.slice(node.pos, node.body.pos);
  const evaluate = (expression: ArithmeticFor['test'], before: State): State => {
    const expander = new Expander(frame, before);
    judgeArithmetic(expression, source, expander);
    return expander.state;
  };
  markUncertain(frame);
  const run = bodyOf(node.body, frame);
  const round: Round = (states) =>
    run(states.map((each) => evaluate(node.test, each))).ends.map((each) => evaluate(node.update, each));
  return either(anyNumberOfTimes(frame, evaluate(node.initialize, state), round));
}

/** The lines that `while read -r NAME` will get, where they are known and nothing else in the loop reads them. */
function linesRead(
  { kind, clause, body }: While,
  frame: Frame,
  state: State,
): { name: string; lines: Arg[] } | undefined {
  const match = /^(IFS=(?:''|"")? +)?read(?: +-r)?( +-d *(?:''|""|\$'\\0'))?(?: +-r)? +(\w+)\s*;?\s*$/.exec(
    frame.source.slice(clause.pos, clause.end),
  );
  const [, keepsSpaces, byNul, name = ''] = match ?? [];
  const sharesInput = MAY_READ_PART_OF_A_LINE.test(frame.source.slice(body.pos, body.end));
  if (kind !== 'while' || !isName(name) || sharesInput || state.functions.size > 0 || !hasDefaultSeparators(state))
    return undefined;
  const lines = itemsOf(frame.stdin.take()(), byNul ? '\0' : '\n');
  if (lines === undefined || lines.some(({ text }) => /[\\\0]/.test(text))) return undefined;
  return {
    name,
    lines: lines.map((line) => (keepsSpaces ? line : { ...line, text: line.text.replace(/^[ \t]+|[ \t]+$/g, '') })),
  };
}
