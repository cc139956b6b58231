// Where the shell hands over to programs, and they back to it.
import { type Arg, guessOf, unknown } from '../arg.ts';
import type { Context, Nested } from '../context.ts';
import { entryFor, runProgram } from '../programs/run-program.ts';
import { TooComplex } from './budget.ts';
import { judgeSetting } from './environment.ts';
import { calling, deeper, type Frame, Input, subshell } from './frame.ts';
import { inherited, PARAMETERS, SCRIPT_NAME, type State, withVariable } from './state.ts';

/** Where a command stands in the call's own command line. */
export type Place = Pick<Context, 'optionsEnd' | 'startOf'>;

const NOWHERE: Place = { optionsEnd: undefined, startOf: () => undefined };

export function contextOf(frame: Frame, state: State, place = NOWHERE): Context {
  const stdin = frame.stdin.take();

  const enter = (nested: Nested, command: readonly Arg[]): [Frame, State] => {
    const denialsOnly = frame.denialsOnly || nested.denialsOnly === true;
    const inner = deeper(frame, {
      denialsOnly,
      budget: denialsOnly ? frame.budget.forScripts : frame.budget,
      stdin: new Input(nested.stdin ?? stdin, !nested.stdin && frame.stdin.isPipe),
      sink: nested.quiet || nested.denialsOnly ? undefined : frame.sink,
    });
    let start = inherited(state, 'cwd' in nested ? nested.cwd : state.cwd);
    for (const [name, { values }] of nested.forgets ? start.variables : []) {
      if (name !== 'PWD' && nested.forgets?.(name))
        start = withVariable(start, name, { values: values?.map((old) => unknown(`$${name}`, 'any', guessOf(old))) });
    }
    for (const [name, value] of nested.environment ?? []) {
      judgeSetting(inner, start, name, value, command);
      start = withVariable(start, name, { values: [value], exported: true });
    }
    return [inner, start];
  };

  return {
    survey: frame.survey,
    cwd: state.cwd,
    stdin,
    denialsOnly: frame.denialsOnly,
    isPiped: frame.stdin.isPipe,
    optionsEnd: place.optionsEnd,
    startOf: place.startOf,
    exported: (name) => (state.variables.get(name)?.exported ? state.variables.get(name)?.values?.[0] : undefined),
    knows: (name) => entryFor(name, frame) !== undefined,
    print: (stream) => frame.sink?.add(stream),
    start: (args, nested = {}) => withinLimits(frame, nested, () => startProgram(args, ...enter(nested, args), place)),
    startShell: (text, nested = {}) =>
      withinLimits(frame, nested, () => {
        const [inner, start] = enter(nested, []);
        const [name, ...parameters] = nested.parameters ?? [];
        const shell = calling(subshell(inner, { call: undefined, isPlainSh: !nested.isBash }), text);
        if (shell === undefined) return;
        const named = ['0', SCRIPT_NAME].reduce(
          (each, key) => withVariable(each, key, { values: name && [name] }),
          start,
        );
        frame.interpreter.finishShell(
          shell,
          frame.interpreter.runText(text, shell, withVariable(named, PARAMETERS, { values: parameters })),
        );
      }),
  };
}

export function startProgram(args: readonly Arg[], frame: Frame, state: State, place?: Place): void {
  frame.budget.spend(1 + args.length / 10);
  runProgram(args, contextOf(frame, state, place));
}

/** A script that is too costly to follow needs confirming, and the rest of the line may still be denied. */
export function withinLimits(frame: Frame, { denialsOnly }: Nested, follow: () => void): void {
  try {
    follow();
  } catch (error) {
    if (!denialsOnly || frame.denialsOnly || !(error instanceof TooComplex)) throw error;
    frame.survey.unsearched(error.message);
  }
}
