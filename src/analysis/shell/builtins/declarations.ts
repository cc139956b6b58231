// The builtins that set variables.
import { type Arg, dropLead, leadOf, unknown } from '../../arg.ts';
import { judgeOperand } from '../arithmetic.ts';
import { assign, isName, judgeSetting } from '../environment.ts';
import { Expander } from '../expander.ts';
import { blur, either, type Outcome } from '../outcome.ts';
import { PARAMETERS, withVariable } from '../state.ts';
import { valuesOf } from '../variables.ts';
import type { Builtin, BuiltinCall } from './builtin-call.ts';

const COMPUTED_NAME = 'the name that it sets is not a plain one';

/** `export`, `declare`, `typeset`, `local` and `readonly`. */
export const declare: Builtin = (call) => {
  const { letters, operands } = call.parse();
  const { frame, name: builtin } = call;
  // Integers, references, case conversion and exported functions all change what later text means.
  if (/[^xrgapF]/.test(letters)) return call.notUnderstood('its options change what later commands mean');
  if (operands.length === 0 || /[pF]/.test(letters)) call.printsUnknown();

  let { state } = call;
  for (const operand of operands) {
    const [setting = '', written = '', append] = /^(\w+)(\+)?=|^.*/s.exec(leadOf(operand)) ?? [];
    const declared = call.declared.get(operand);
    const name = written || setting;
    // Given to an array, the text `(…)` is expanded again.
    const isArray = letters.includes('a') || state.variables.get(name)?.isArray;
    const isArrayText = written !== '' && !declared?.isList && (isArray || leadOf(operand).startsWith(`${setting}(`));
    if (!isName(name) || isArrayText || (!operand.known && (!written || operand.splits)))
      return call.notUnderstood(COMPUTED_NAME);

    const isLocal = builtin === 'local' || (/^(?:declare|typeset)$/.test(builtin) && !letters.includes('g'));
    if (isLocal) frame.call?.locals?.add(name);
    if (written)
      state = assign(
        frame,
        state,
        name,
        declared ? declared.values : append ? undefined : [dropLead(operand, setting.length)],
      );
    else if (isLocal && frame.call?.locals) state = assign(frame, state, name, undefined);
    if (isArray) state = withVariable(state, name, { isArray });
    if (builtin === 'export' || letters.includes('x')) state = withVariable(state, name, { exported: true });
    if (builtin === 'readonly' || letters.includes('r')) state = withVariable(state, name, { readonly: true });
  }
  call.record();
  const mayDoNothing = /[pF]/.test(letters) || (builtin === 'local' && !frame.call?.locals);
  return mayDoNothing ? either(state, call.state) : either(state);
};

export const unset: Builtin = (call) => {
  const { letters, operands } = call.parse();
  if (!operands.every((operand) => operand.known && /^[A-Za-z_][\w-]*$/.test(operand.text)))
    return call.notUnderstood(COMPUTED_NAME);
  if (/[^fv]/.test(letters)) return call.notUnderstood('its options are not understood');
  if (operands.some(({ text }) => call.state.functions.has(text)))
    return call.notUnderstood('it may remove a function');
  let { state } = call;
  for (const { text: name } of letters.includes('f') ? [] : operands) {
    if (/^(?:PATH|HOME|HERMES_\w+)$/.test(name)) judgeSetting(call.frame, state, name, undefined);
    // Inside a function, this may uncover the caller's value.
    state = withVariable(state, name, { values: call.frame.call ? undefined : [], exported: false });
  }
  return call.leaves(state);
};

/** Gives these names values that cannot be known. */
function fill(call: BuiltinCall, names: readonly (Arg | undefined)[], isArray = false): Outcome {
  if (!names.every((name) => name?.known && isName(name.text))) return call.notUnderstood(COMPUTED_NAME);
  let { state } = call;
  for (const name of names.map((each) => each?.text ?? '')) {
    state = assign(call.frame, state, name, undefined);
    if (isArray) state = withVariable(state, name, { isArray });
  }
  return call.leaves(state);
}

export const read: Builtin = (call) => {
  const { values, operands } = call.parse('adinNptu');
  call.frame.stdin.take();
  return fill(call, values.has('a') ? [values.get('a'), ...operands] : operands, values.has('a'));
};

export const mapfile: Builtin = (call) => {
  const { values, operands } = call.parse('dnOsuCc');
  call.frame.stdin.take();
  return values.has('C') ? call.notUnderstood('it runs a callback') : fill(call, operands, true);
};

export const getopts: Builtin = (call) => fill(call, [call.args[1]]);

export const printf: Builtin = (call) => {
  const [first] = call.args;
  if (first && !first.known && first.shape === 'any' && first.prefix === '')
    return call.notUnderstood('its first word could be -v');
  return first && leadOf(first).startsWith('-v') ? fill(call, [call.parse('v').values.get('v')]) : undefined;
};

export const wait: Builtin = (call) => {
  const { values } = call.parse('p');
  return fill(call, values.has('p') ? [values.get('p')] : []);
};

export const letBuiltin: Builtin = (call) => {
  let { state } = call;
  for (const arg of call.args) {
    const [setting = '', name, isPlain] = /^([A-Za-z_]\w*)\s*(?:(=)(?!=)|[-+*/]=|\+\+$|--$)/.exec(leadOf(arg)) ?? [];
    const expander = new Expander(call.frame, state);
    judgeOperand(dropLead(arg, setting.length), arg.text, expander);
    if (name && !isPlain) judgeOperand({ known: true, text: name }, arg.text, expander);
    // After an error such as `1/0`, the old value stays.
    const isCertain = call.args.length === 1 && /^\w+=[1-9]\d*$|^\w+=0$/.test(arg.text);
    const assigned = name ? assign(call.frame, state, name, [unknown(`$${name}`, 'number')]) : state;
    state = isCertain ? assigned : blur(state, assigned);
  }
  return call.leaves(state);
};

export const shift: Builtin = (call) => {
  const [count = { known: true, text: '1' }] = call.args;
  if (call.args.length > 1) return call.notUnderstood('it has too many arguments');
  const total = valuesOf('#', call.state)?.[0];
  const isCounted = count.known && /^\d$/.test(count.text) && total?.known;
  const values = isCounted
    ? valuesOf(PARAMETERS, call.state)?.slice(Number(count.text) > Number(total.text) ? 0 : Number(count.text))
    : undefined;
  return call.leaves(withVariable(call.state, PARAMETERS, { values }));
};
