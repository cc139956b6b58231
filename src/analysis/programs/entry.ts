import type { Syntax } from './grammar.ts';
import type { Invocation } from './invocation.ts';

export { type OptionEntry, type Options, type Role, splitNames } from '../../core/program-format.ts';

/** An entry of the catalogue: what a policy can say of a program, and what only the catalogue can. */
export interface ProgramEntry extends Syntax {
  /** Code for what a table cannot say. Unless `operands` is given, they are left to it. */
  readonly handle?: ((run: Invocation) => void) | undefined;
  /** Code that runs after that of any subcommand, for what they all share. Inherited. */
  readonly after?: ((run: Invocation) => void) | undefined;
}

/** Keys are program names with spaces between them. */
export type Programs = Readonly<Record<string, ProgramEntry>>;
