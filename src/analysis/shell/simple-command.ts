import type { Assignment, Command } from 'unbash';
import { type Arg, concat, known, unknown } from '../arg.ts';
import { OPAQUE } from '../stream.ts';
import { assignedValues } from './assignments.ts';
import { BuiltinCall, type Declared } from './builtins/builtin-call.ts';
import { BUILTINS } from './builtins/table.ts';
import { assign, judgeSetting } from './environment.ts';
import { Expander } from './expander.ts';
import type { Frame } from './frame.ts';
import { callFunction, forget } from './functions.ts';
import { either, type Outcome, UNSURE, union } from './outcome.ts';
import { execute, needsBash, unknowable } from './own-accesses.ts';
import { redirect } from './redirects.ts';
import { type Place, startProgram } from './start.ts';
import { type State, withVariable, withVariableOf } from './state.ts';

const SPECIAL_BUILTIN = /^(?:[:.]|break|continue|eval|exec|export|local|readonly|return|set|shift|times|trap|unset)$/;
const BASH_BUILTIN = /^(?:pushd|popd|declare|typeset|let|shopt|builtin|source)$/;
/** Each change to the state copies them all. */
const VARIABLES_A_STEP = 1000;

export function runCommand(node: Command, outer: Frame, before: State): Outcome {
  outer.budget.spend(1 + before.variables.size / VARIABLES_A_STEP);
  const expander = new Expander(outer, before);
  const declared = new Map<Arg, Declared>();
  const args = node.name ? expander.fields(node.name) : [];
  const starts: number[] = [];
  for (const word of node.args) {
    starts[args.length] = word.pos;
    if (word.type === 'Word') args.push(...expander.fields(word));
    else args.push(declaration(word, expander, declared));
  }
  const words = args.map(({ text }) => text);
  // The parser lets `ls ( x` through, though bash does not.
  if (node.name && /^[ \t]*\(/.test(outer.source.slice(node.name.end, node.end + 2)))
    unknowable(outer, before, words, 'it is not valid bash');
  if (before.options.has(UNSURE))
    unknowable(outer, before, words, 'which functions and options are in force cannot be told');
  // The shell may end here, and its traps would find it so.
  if (outer.traps.length > 0) outer.exits.push(before);
  const settings = node.prefix.filter((each) => each.type === 'Assignment');
  if (args.length === 0) return runAssignments(node, settings, expander);

  const { frame, mayFail } = redirect(node.redirects, words, expander);
  // After `exec <file`, the input is no longer what it was.
  if (words.includes('exec') && frame.stdin !== outer.stdin) outer.stdin.take();
  const untouched = expander.state;
  for (const setting of settings) {
    const values = assignedValues(setting, expander);
    judgeSetting(frame, expander.state, setting.name, values && concat(values, ' '), args);
    expander.state = withVariable(expander.state, setting.name, { values, exported: true });
  }

  const { state } = expander;
  const definition = args[0]?.known ? before.functions.get(args[0].text) : undefined;
  const outcome = definition
    ? callFunction(definition, args, frame, state)
    : dispatch(args, frame, state, declared, {
        optionsEnd: optionsEnd(node, frame),
        startOf: (arg) => (frame.isTop ? starts[args.indexOf(arg)] : undefined),
      });
  // In `sh`, a value that is set for one of these may stay.
  const mayStay = frame.isPlainSh && SPECIAL_BUILTIN.test(words[0] ?? '');
  const restore = (end: State): State =>
    settings.reduce((each, { name }) => {
      const isOver = !mayStay && end.variables.get(name) === state.variables.get(name);
      return isOver ? withVariableOf(each, name, untouched) : forget(each, name, untouched);
    }, end);
  const [ok, failed] =
    settings.length === 0 ? [outcome.ok, outcome.failed] : [outcome.ok.map(restore), outcome.failed.map(restore)];
  // A command whose output cannot be written fails after it has done its work.
  return { ok, failed: mayFail ? union(failed, ok, [untouched]) : failed };
}

/** With no command, the values stay, and are set before the redirections are expanded. */
function runAssignments({ redirects }: Command, settings: readonly Assignment[], expander: Expander): Outcome {
  const { frame, state: before } = expander;
  // Dash takes them in the other order.
  if (frame.isPlainSh && settings.length > 0) redirect(redirects, [], new Expander(frame, before));
  for (const setting of settings) {
    const values = assignedValues(setting, expander);
    expander.state = assign(frame, expander.state, setting.name, values);
  }
  const { frame: redirected, mayFail } = redirect(redirects, [], expander);
  execute(frame, before, 'inspect', [':']);
  // `$(< file)` prints the file.
  if (redirects.length > 0) redirected.sink?.add(OPAQUE);
  return mayFail ? either(...union([expander.state, before])) : either(expander.state);
}

function declaration(node: Assignment, expander: Expander, declared: Map<Arg, Declared>): Arg {
  const values = assignedValues(node, expander);
  const arg = concat([known(`${node.name}=`), values ? concat(values, ' ') : unknown(node.text)]);
  declared.set(arg, { name: node.name, values, isList: node.value.type === 'ArrayValue' });
  return arg;
}

function dispatch(
  args: readonly Arg[],
  frame: Frame,
  state: State,
  declared: ReadonlyMap<Arg, Declared>,
  place: Place,
): Outcome {
  const builtin = args[0]?.known ? BUILTINS.get(args[0].text) : undefined;
  if (builtin && BASH_BUILTIN.test(args[0]?.text ?? '')) needsBash(frame, state, args[0]?.text ?? '');
  const redispatch = (inner: readonly Arg[]): Outcome => dispatch(inner, frame, state, declared, place);
  const outcome = builtin?.(new BuiltinCall(args, frame, state, declared, redispatch));
  if (outcome) return outcome;
  startProgram(args, frame, state, place);
  return either(state);
}

function optionsEnd({ name, args }: Command, { isTop }: Frame): number | undefined {
  const terminator = args.findIndex(({ text }) => text === '--');
  return isTop ? ((terminator < 0 ? args.at(-1) : args[terminator - 1]) ?? name)?.end : undefined;
}
