import { type Arg, guessOf } from '../arg.ts';
import { calling, deeper, type Frame, markUncertain } from './frame.ts';
import { blurVariable, either, type Outcome, statesOf, union } from './outcome.ts';
import { type Definition, PARAMETERS, type State, withVariable } from './state.ts';

export function callFunction({ node, source }: Definition, args: readonly Arg[], frame: Frame, state: State): Outcome {
  const call = { returns: [], locals: new Set<string>() };
  const called = calling(frame, node);
  const isRepeat = frame.denialsOnly && frame.budget.canSkip(node, [state.cwd, ...args.map(guessOf)].join('\0'));
  if (called === undefined || isRepeat) return either(state);
  const inner = deeper(called, {
    source,
    isTop: frame.isTop && source === frame.source,
    call,
    aborts: [],
    breaks: undefined,
  });
  const outcome = frame.interpreter.runNode(node.body, inner, [
    withVariable(state, PARAMETERS, { values: args.slice(1) }),
  ]);
  if (call.returns.length > 0) markUncertain(frame);
  const leave = (end: State): State => {
    const restored = withVariable(end, PARAMETERS, { values: state.variables.get(PARAMETERS)?.values });
    return [...call.locals].reduce((each, name) => forget(each, name, state), restored);
  };
  frame.aborts.push(...inner.aborts.map(leave));
  return either(...union(union(statesOf(outcome), call.returns).map(leave)));
}

/** A temporary value ends here, unless the command replaced it, so both values stay possible. */
export function forget(state: State, name: string, earlier: State): State {
  return {
    ...state,
    variables: new Map(state.variables).set(
      name,
      blurVariable(name, state.variables.get(name), earlier.variables.get(name)),
    ),
  };
}
