// `set` and `shopt`. An option that is not listed here may change what later text means.
import { either } from '../outcome.ts';
import { PARAMETERS, type State, withVariable } from '../state.ts';
import type { Builtin } from './builtin-call.ts';

const FOLLOWED = new Set(['noglob', 'dotglob', 'nullglob', 'nocaseglob', 'globstar', 'allexport']);
const HARMLESS = new Set(
  'errexit nounset pipefail xtrace verbose errtrace functrace noclobber monitor history extglob nocasematch inherit_errexit'.split(
    ' ',
  ),
);
const LETTERS: Readonly<Record<string, string>> = {
  e: 'errexit',
  u: 'nounset',
  x: 'xtrace',
  v: 'verbose',
  E: 'errtrace',
  T: 'functrace',
  C: 'noclobber',
  m: 'monitor',
  a: 'allexport',
  f: 'noglob',
};
const NOT_FOLLOWED = 'it sets an option that Guard does not follow';

/** Undefined for an option that is not understood. */
function withOption(state: State | undefined, name: string | undefined, isOn: boolean): State | undefined {
  if (state === undefined || name === undefined || HARMLESS.has(name)) return name === undefined ? undefined : state;
  if (FOLLOWED.has(name) && state.options.has(name) === isOn) return state;
  const options = new Set(state.options);
  if (isOn) options.add(name);
  else options.delete(name);
  return FOLLOWED.has(name) ? { ...state, options } : undefined;
}

export const set: Builtin = (call) => {
  const args = [...call.args];
  let state: State | undefined = call.state;
  if (args.length === 0 || (args.length === 1 && args[0]?.text === '-o')) {
    call.printsUnknown();
    return call.leaves(state);
  }
  for (let next = args[0]; next?.known && /^[-+]\w/.test(next.text); next = args[0]) {
    args.shift();
    for (const letter of next.text.slice(1))
      state = withOption(state, letter === 'o' ? args.shift()?.text : LETTERS[letter], next.text[0] === '-');
  }
  const [first] = args;
  if (state === undefined || (first && (!first.known || /^[-+]$/.test(first.text))))
    return call.notUnderstood(NOT_FOLLOWED);
  return call.leaves(
    first ? withVariable(state, PARAMETERS, { values: args.slice(first.text === '--' ? 1 : 0) }) : state,
  );
};

export const shopt: Builtin = (call) => {
  const { letters, operands } = call.parse();
  if (!/[su]/.test(letters) && operands.every(({ known }) => known)) {
    call.printsUnknown();
    return call.leaves(call.state);
  }
  const state = operands.reduce(
    (each: State | undefined, { text }) => withOption(each, text, letters.includes('s')),
    call.state,
  );
  if (state === undefined || !/^q?[su]q?$/.test(letters)) return call.notUnderstood(NOT_FOLLOWED);
  call.record();
  // macOS's bash has no globstar, and goes on without it.
  return operands.some(({ text }) => text === 'globstar') ? either(state, call.state) : either(state);
};
