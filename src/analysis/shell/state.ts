import type { Function as FunctionNode } from 'unbash';
import { type Arg, known } from '../arg.ts';

/** One way that the shell may stand. A line with branches is followed through several at once. */
export interface State {
  /** The logical working folder, as `pwd` prints it. */
  readonly cwd: string | undefined;
  /** A name that is not here may hold anything: exports persist between Hermes's calls. */
  readonly variables: ReadonlyMap<string, Variable>;
  readonly functions: ReadonlyMap<string, Definition>;
  /** The stack of `pushd`, top first. Undefined when it is not known. */
  readonly folders: readonly (string | undefined)[] | undefined;
  /** The `set` and `shopt` options that change what a word means. */
  readonly options: ReadonlySet<string>;
}

export interface Variable {
  /** One for a scalar, none when it is unset. Undefined when not even their number is known. */
  readonly values: readonly Arg[] | undefined;
  readonly exported?: boolean | undefined;
  readonly readonly?: boolean | undefined;
  /** It may be an array, whose other elements outlast an assignment to the first. */
  readonly isArray?: boolean | undefined;
}

export interface Definition {
  readonly node: FunctionNode;
  readonly source: string;
}

/** The name under which the positional parameters are kept. */
export const PARAMETERS = '@';
/** The name under which `$BASH_SOURCE` is kept, out of the reach of assignments. */
export const SCRIPT_NAME = '(script)';

export function initialState(cwd: string | undefined, home: string): State {
  const given = (text: string | undefined): Variable => ({
    values: text === undefined ? undefined : [known(text)],
    exported: true,
  });
  const variables = new Map<string, Variable>([
    ['HOME', given(home)],
    ['PWD', given(cwd)],
    // Changing it is of kind `unknown`, so it is still what Hermes was started with.
    ['TMPDIR', process.env.TMPDIR ? given(process.env.TMPDIR) : { values: [], exported: true }],
  ]);
  return { cwd, variables, functions: new Map(), folders: [], options: new Set() };
}

export function withVariable(state: State, name: string, change: Partial<Variable>): State {
  const before = state.variables.get(name);
  // An assignment to a read-only name fails, and whether the line goes on depends on the version of bash.
  const values = before?.readonly && 'values' in change ? { values: undefined } : {};
  const exported = before?.exported || (state.options.has('allexport') && /^[A-Za-z_]/.test(name));
  return {
    ...state,
    variables: new Map(state.variables).set(name, { values: undefined, ...before, exported, ...change, ...values }),
  };
}

/** The state with this variable as it was in an earlier one. */
export function withVariableOf(state: State, name: string, earlier: State): State {
  const [variables, variable] = [new Map(state.variables), earlier.variables.get(name)];
  if (variable) variables.set(name, variable);
  else variables.delete(name);
  return { ...state, variables };
}

export function withCwd(state: State, cwd: string | undefined): State {
  const path = (text: string | undefined): Partial<Variable> => ({
    values: text === undefined ? undefined : [known(text)],
  });
  return { ...withVariable(withVariable(state, 'OLDPWD', path(state.cwd)), 'PWD', path(cwd)), cwd };
}

/** What a new process starts with. */
export function inherited(state: State, cwd: string | undefined): State {
  const variables = new Map(
    [...state.variables].filter(([name, { exported, isArray }]) => exported && !isArray && name !== 'IFS'),
  );
  variables.set('PWD', { values: cwd === undefined ? undefined : [known(cwd)], exported: true });
  return { cwd, variables, functions: new Map(), folders: [], options: new Set() };
}
