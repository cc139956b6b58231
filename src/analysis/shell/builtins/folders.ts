import { accessSync, constants } from 'node:fs';
import { canonicalise } from '../../../core/paths.ts';
import { type Arg, unknown } from '../../arg.ts';
import { textStream } from '../../stream.ts';
import { absoluteFrom } from '../../survey.ts';
import { either, type Outcome } from '../outcome.ts';
import { type State, withCwd } from '../state.ts';
import { valuesOf } from '../variables.ts';
import type { Builtin, BuiltinCall } from './builtin-call.ts';

export const cd: Builtin = (call) => {
  const { letters, operands } = call.parse();
  if (/[^LPe]/.test(letters)) return call.notUnderstood('its options are not understood');
  const [operand, extra] = operands;
  const name = operand === undefined ? 'HOME' : operand.text === '-' ? 'OLDPWD' : undefined;
  if (name === 'OLDPWD') call.printsUnknown();
  const target = (name === undefined ? operand : valuesOf(name, call.state)?.[0]) ?? unknown(`$${name}`);
  const outcome = move(call, call.state, target, /P[^L]*$/.test(letters));
  return extra === undefined ? outcome : either(...outcome.ok, call.state);
};

export const pushd: Builtin = (call) => {
  const { state, args } = call;
  const [target, extra] = args;
  call.printsUnknown();
  if (target === undefined || extra || /^[-+]/.test(target.text))
    return move(call, { ...state, folders: undefined }, unknown('the folder stack'), false);
  const { ok, failed } = move(call, state, target, false);
  return { ok: ok.map((each) => ({ ...each, folders: state.folders && [state.cwd, ...state.folders] })), failed };
};

export const popd: Builtin = (call) => {
  const { state, args } = call;
  call.printsUnknown();
  if (state.folders?.length === 0) return call.leaves(state);
  const [top, ...below] = (args.length === 0 && state.folders) || [];
  if (top === undefined) return move(call, { ...state, folders: undefined }, unknown('the folder stack'), false);
  const { ok, failed } = move(call, state, { known: true, text: top }, false);
  return { ok: ok.map((each) => ({ ...each, folders: below })), failed };
};

export const pwd: Builtin = (call) => {
  const { cwd } = call.state;
  const path =
    call.args.length === 0
      ? cwd
      : call.args.every(({ text }) => text === '-P')
        ? call.frame.survey.locate('.', cwd)?.real
        : undefined;
  if (path === undefined) call.printsUnknown();
  else call.frame.sink?.add(textStream(`${path}\n`));
  return call.leaves(call.state);
};

/** Unless the folder is certain to be there, the line is also followed from where it was. */
function move(call: BuiltinCall, state: State, target: Arg, isPhysical: boolean): Outcome {
  const { survey, denialsOnly } = call.frame;
  const via = call.record();
  const absolute = target.known && !target.optional ? absoluteFrom(target.text, state.cwd) : undefined;
  const physical = absolute === undefined ? undefined : survey.locate(absolute, state.cwd);
  if (absolute === undefined || physical === undefined) {
    survey.unknown('execute', target.text, 'the folder that it moves to cannot be known beforehand', via, denialsOnly);
    return { ok: [withCwd(state, undefined)], failed: [state] };
  }

  // Bash folds `..` away first, and asks the kernel only when that leads nowhere.
  const logical = survey.locate(canonicalise(absolute), state.cwd);
  const isAmbiguous = logical?.real !== physical.real;
  const places =
    isPhysical || absolute.startsWith('/proc/')
      ? [physical.real]
      : [physical.spelt, ...(isAmbiguous ? [physical.real] : [])];
  const ok = places.map((place) => withCwd(state, place));
  const isCertain =
    !isAmbiguous && !absolute.includes('/../') && canEnter(physical.real, call) && !survey.isDisturbed(physical.spelt);
  return { ok, failed: isCertain ? [] : [state] };
}

function canEnter(real: string, { frame: { survey } }: BuiltinCall): boolean {
  if (survey.disk.entry(real).type !== 'folder' || survey.isDisturbed(real)) return false;
  try {
    accessSync(real, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
