// The builtins that run other text or words in this very shell.
import { concat, guessOf, known } from '../../arg.ts';
import { touchFile } from '../../file-operand.ts';
import { sourceOfFile, textToSearch } from '../../source-text.ts';
import { calling, deeper, markUncertain, mayAbort, subshell } from '../frame.ts';
import { blur, either, type Outcome, statesOf, union } from '../outcome.ts';
import { withinLimits } from '../start.ts';
import { PARAMETERS, SCRIPT_NAME, type State, withVariable } from '../state.ts';
import type { Builtin, BuiltinCall } from './builtin-call.ts';

function runHere(call: BuiltinCall, text: string, state: State): Outcome {
  return call.frame.interpreter.runText(text, deeper(call.frame), state);
}

function scanForDenials({ frame }: BuiltinCall, text: string, state: State): readonly State[] {
  const call = { returns: [], locals: undefined };
  const inner = calling(
    deeper(frame, { denialsOnly: true, budget: frame.budget.forScripts, sink: undefined, call }),
    text,
  );
  if (inner === undefined) return [];
  let ends: readonly State[] = [];
  withinLimits(frame, { denialsOnly: true }, () => {
    ends = union(statesOf(frame.interpreter.runText(text, inner, state)), call.returns);
  });
  return ends;
}

export const evaluate: Builtin = (call) => {
  const text = concat(call.args[0]?.text === '--' ? call.args.slice(1) : call.args, ' ');
  if (text.known && !call.args.some((arg) => arg.known && arg.optional)) return runHere(call, text.text, call.state);
  scanForDenials(call, guessOf(text), call.state);
  return call.notUnderstood('the code that it runs cannot be known beforehand');
};

/** A sourced file is `run`, like any script, and what it does to the folder and the variables stays. */
export const source: Builtin = (call) => {
  const { frame, state } = call;
  const [file, ...parameters] = call.parse().operands;
  if (file === undefined) return call.leaves(state);
  const code = sourceOfFile(file, state.cwd, frame.survey, frame.stdin.take());
  if (code.type === 'inline') return runHere(call, code.text, state);

  const via = call.record('run');
  call.printsUnknown();
  touchFile(frame.survey, 'read', file, { cwd: state.cwd, via, denialsOnly: frame.denialsOnly });
  if (code.type === 'foreign') return call.notUnderstood(code.why);
  // Activating a virtual environment only puts it on the PATH.
  if (/(?:^|\/)bin\/activate$/.test(file.text)) {
    const script = file.known ? frame.survey.locate(file.text, state.cwd) : undefined;
    const values = script && [known(script.real.replace(/\/bin\/activate$/, ''))];
    return either(withVariable(state, 'VIRTUAL_ENV', { values, exported: true }));
  }
  if (code.text === undefined) return either(state);

  const named = withVariable(state, SCRIPT_NAME, { values: [file] });
  const start = parameters.length > 0 ? withVariable(named, PARAMETERS, { values: parameters }) : named;
  // Its values are the file's content, which stays out of later words; and its functions are as much `run` as it is.
  const ends = scanForDenials(call, textToSearch(code, frame.survey), start).map((end) => ({
    ...blur(state, { ...end, functions: state.functions, options: state.options }),
    cwd: end.cwd,
  }));
  return either(...union(ends.length > 0 ? ends : [state]));
};

export const trap: Builtin = (call) => {
  const { letters, operands } = call.parse();
  const [action, ...signals] = operands;
  if (action === undefined || letters !== '' || signals.length === 0 || action.text === '-' || action.text === '')
    return call.leaves(call.state);
  if (!action.known) return call.notUnderstood('the code that it runs cannot be known beforehand');
  if (signals.some(({ text }) => !/^(?:0|(?:SIG)?(?:EXIT|INT|TERM|HUP|QUIT))$/i.test(text))) {
    scanForDenials(call, action.text, call.state);
    return call.notUnderstood('it runs code between the other commands');
  }
  call.frame.traps.push({ text: action.text, frame: subshell(call.frame, { sink: undefined }), state: call.state });
  call.printsUnknown();
  return call.leaves(call.state);
};

/** `command`, `builtin` and `exec`. */
export const passOn: Builtin = (call) => {
  const { letters, operands } = call.parse(call.name === 'exec' ? 'a' : '');
  if (call.name === 'exec' && letters.includes('c')) return call.notUnderstood('it clears the environment');
  // They find fewer commands than the shell does, and then print nothing.
  if (call.name !== 'command' || letters !== '') markUncertain(call.frame);
  if (operands.length > 0 && !/[vV]/.test(letters)) return call.dispatch(operands);
  // After `exec >file`, nothing that is printed goes where it seems to.
  call.printsUnknown();
  return call.leaves(call.state);
};

/** `exit`, `return`, `break` and `continue`. Outside a function or loop, the last three do nothing. */
export const jump: Builtin = (call) => {
  const { frame, state, name, args } = call;
  const landing = name === 'exit' ? frame.exits : name === 'return' ? frame.call?.returns : frame.breaks;
  const isPlain =
    args.length <= 1 && args.every((arg) => (arg.known || arg.shape === 'number') && /^\d+$/.test(guessOf(arg)));
  call.record();
  markUncertain(frame);
  landing?.push(state);
  if (!isPlain) mayAbort(frame, state);
  return landing && isPlain ? either() : either(state);
};
