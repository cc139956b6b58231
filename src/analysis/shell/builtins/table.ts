import type { Builtin } from './builtin-call.ts';
import { declare, getopts, letBuiltin, mapfile, printf, read, shift, unset, wait } from './declarations.ts';
import { evaluate, jump, passOn, source, trap } from './evaluation.ts';
import { cd, popd, pushd, pwd } from './folders.ts';
import { set, shopt } from './settings.ts';

const TABLE: Readonly<Record<string, Builtin>> = {
  cd,
  pushd,
  popd,
  pwd,
  'export declare typeset local readonly': declare,
  unset,
  read,
  'mapfile readarray': mapfile,
  getopts,
  printf,
  wait,
  let: letBuiltin,
  shift,
  set,
  shopt,
  eval: evaluate,
  'source .': source,
  trap,
  'command builtin exec': passOn,
  'exit return break continue': jump,
  'alias enable hash bind fc history complete compgen': (call) =>
    call.args.every(({ text }) => text === '-r')
      ? call.leaves(call.state)
      : call.notUnderstood('it can change what later words run'),
};

/** The builtins that read or change the shell's state. The others, such as `echo`, are in the catalogue. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(TABLE).flatMap(([names, builtin]) => names.split(' ').map((name) => [name, builtin])),
);
