import type { CommandAccess, Kind } from '../../../core/access.ts';
import type { Arg } from '../../arg.ts';
import { OPAQUE } from '../../stream.ts';
import type { Frame } from '../frame.ts';
import { either, type Outcome } from '../outcome.ts';
import { execute, unknowable } from '../own-accesses.ts';
import type { State } from '../state.ts';

/** Undefined when this use of it changes nothing in the shell, and is left to the catalogue. */
export type Builtin = (call: BuiltinCall) => Outcome | undefined;

/** A `NAME=value` argument of `export` and its kin, which bash does not split. */
export interface Declared {
  readonly name: string;
  readonly values: readonly Arg[] | undefined;
  /** It is written as `NAME=(…)`. */
  readonly isList: boolean;
}

/** One use of a command that the shell runs itself. */
export class BuiltinCall {
  readonly name: string;
  readonly args: readonly Arg[];
  readonly frame: Frame;
  readonly state: State;
  readonly declared: ReadonlyMap<Arg, Declared>;
  /** Runs other words as the command, passing over functions. */
  readonly dispatch: (args: readonly Arg[]) => Outcome;
  readonly #words: readonly string[];

  constructor(
    command: readonly Arg[],
    frame: Frame,
    state: State,
    declared: ReadonlyMap<Arg, Declared>,
    dispatch: (args: readonly Arg[]) => Outcome,
  ) {
    this.#words = command.map(({ text }) => text);
    this.name = this.#words[0] ?? '';
    this.args = command.slice(1);
    this.frame = frame;
    this.state = state;
    this.declared = declared;
    this.dispatch = dispatch;
  }

  /** The leading options, a letter each, and the words after them. Letters in `valued` take a value. */
  parse(valued = ''): { letters: string; values: Map<string, Arg | undefined>; operands: readonly Arg[] } {
    const operands = [...this.args];
    const values = new Map<string, Arg | undefined>();
    let letters = '';
    for (let next = operands[0]; next?.known && /^-./.test(next.text); next = operands[0]) {
      operands.shift();
      if (next.text === '--') break;
      const [, plain = '', letter, attached] = new RegExp(`^-([^${valued}]*)(.)?(.+)?`, 's').exec(next.text) ?? [];
      letters += plain + (letter ?? '');
      if (letter) values.set(letter, attached ? { known: true, text: attached } : operands.shift());
    }
    return { letters, values, operands };
  }

  record(kind: Kind = 'inspect', note?: string): CommandAccess {
    return execute(this.frame, this.state, kind, this.#words, { note, family: kind === 'inspect' ? 1 : undefined });
  }

  /** Records the command as harmless, and gives the state that it leaves. */
  leaves(state: State): Outcome {
    this.record();
    return either(state);
  }

  printsUnknown(): void {
    this.frame.sink?.add(OPAQUE);
  }

  notUnderstood(why: string): Outcome {
    unknowable(this.frame, this.state, this.#words, why);
    this.printsUnknown();
    return either(this.state);
  }
}
