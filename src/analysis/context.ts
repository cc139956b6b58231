import type { Arg } from './arg.ts';
import type { Stream } from './stream.ts';
import type { Survey } from './survey.ts';

/** What the shell offers the program that it starts. */
export interface Context {
  readonly survey: Survey;
  readonly cwd: string | undefined;
  readonly stdin: Stream;
  /** The input is certainly a pipe. */
  readonly isPiped: boolean;
  /** Inside a script: what is found can deny the call, but needs no allowance. */
  readonly denialsOnly: boolean;
  /** Where further options could be put into the call's own command line. Unset in nested code. */
  readonly optionsEnd: number | undefined;
  /** Where a word begins in that line, if it is written there. */
  startOf(arg: Arg): number | undefined;
  /** The value that the line itself has exported under this name. */
  exported(name: string): Arg | undefined;
  /** Whether the catalogue or the policy describes a program of this name. */
  knows(name: string): boolean;
  print(stream: Stream): void;
  /** Starts another program, as `env` or `xargs` does. */
  start(args: readonly Arg[], nested?: Nested): void;
  /** Runs text in a new shell. */
  startShell(text: string, nested?: Nested): void;
}

export interface Nested {
  /** With the key present and undefined, the folder is not known. */
  readonly cwd?: string | undefined;
  readonly stdin?: Stream | undefined;
  readonly environment?: readonly (readonly [name: string, value: Arg])[] | undefined;
  /** Which inherited variables may be gone or changed. */
  readonly forgets?: ((name: string) => boolean) | undefined;
  /** `$0`, `$1` and so on. */
  readonly parameters?: readonly Arg[] | undefined;
  readonly denialsOnly?: boolean | undefined;
  /** The shell is known to be bash. Otherwise it is `sh`, as for `system()`. */
  readonly isBash?: boolean | undefined;
  /** What it prints is not what the outer program prints. */
  readonly quiet?: boolean | undefined;
}

/** The same context, for a second opinion that can deny the call and no more. */
export function forDenials(context: Context): Context {
  return {
    ...context,
    denialsOnly: true,
    print: () => {},
    start: (args, nested) => context.start(args, { ...nested, denialsOnly: true }),
    startShell: (text, nested) => context.startShell(text, { ...nested, denialsOnly: true }),
  };
}
