// How the states of different branches are kept side by side, or merged.
import { isNumber, unknown } from '../arg.ts';
import type { State, Variable } from './state.ts';

/** The states that a command may leave, by its exit status. */
export interface Outcome {
  readonly ok: readonly State[];
  readonly failed: readonly State[];
}

const MAX_STATES = 16;

export function either(...states: readonly State[]): Outcome {
  return { ok: states, failed: states };
}

export function statesOf({ ok, failed }: Outcome): readonly State[] {
  return ok === failed ? ok : union(ok, failed);
}

/** Past a limit, the states become one in which whatever differs is unknown. */
export function union(...lists: readonly (readonly State[])[]): readonly State[] {
  const states: State[] = [];
  for (const list of lists) {
    for (const state of list) if (!states.some((other) => isSame(state, other))) states.push(state);
    if (states.length > MAX_STATES) return [lists.flat().reduce(blur)];
  }
  return states;
}

export function isSame(a: State, b: State): boolean {
  if (a === b) return true;
  if (
    a.cwd !== b.cwd ||
    a.functions !== b.functions ||
    a.options !== b.options ||
    a.variables.size !== b.variables.size
  )
    return false;
  return (
    String(a.folders) === String(b.folders) &&
    [...a.variables].every(([name, variable]) => isSameVariable(variable, b.variables.get(name)))
  );
}

function isSameVariable(a: Variable, b: Variable | undefined): boolean {
  if (a === b) return true;
  if (
    b === undefined ||
    !a.exported !== !b.exported ||
    !a.readonly !== !b.readonly ||
    !a.isArray !== !b.isArray ||
    a.values?.length !== b.values?.length
  )
    return false;
  return (a.values ?? []).every((value, index) => {
    const other = b.values?.[index];
    if (value.text !== other?.text) return false;
    if (!value.known)
      return (
        !other.known &&
        value.shape === other.shape &&
        value.splits === other.splits &&
        value.lines === other.lines &&
        value.prefix === other.prefix
      );
    return other.known && !value.optional === !other.optional && !value.unordered === !other.unordered;
  });
}

/** One state that stands for both. */
export function blur(a: State, b: State): State {
  if (isSame(a, b)) return a;
  const variables = new Map<string, Variable>();
  for (const name of new Set([...a.variables.keys(), ...b.variables.keys()])) {
    variables.set(name, blurVariable(name, a.variables.get(name), b.variables.get(name)));
  }
  const agree = a.functions === b.functions && a.options === b.options;
  return {
    cwd: a.cwd === b.cwd ? a.cwd : undefined,
    variables,
    functions: a.functions,
    folders: String(a.folders) === String(b.folders) ? a.folders : undefined,
    options: agree || a.options.has(UNSURE) ? a.options : new Set([UNSURE]),
  };
}

/** Among the options when the functions or options in force cannot be told any more. */
export const UNSURE = 'unsure';

export function blurVariable(name: string, a: Variable | undefined, b: Variable | undefined): Variable {
  if (a !== undefined && isSameVariable(a, b)) return a;
  const isCounter = [a, b].every((variable) => variable?.values?.length === 1 && variable.values.every(isNumber));
  return {
    values: isCounter ? [unknown(`$${name}`, 'number')] : undefined,
    exported: a?.exported && b?.exported,
    readonly: a?.readonly || b?.readonly,
    isArray: a?.isArray || b?.isArray,
  };
}

/** One state for each working folder. */
export function mergedByFolder(states: readonly State[]): State[] {
  const folders = [...new Set(states.map(({ cwd }) => cwd))];
  return folders.map((folder) => states.filter(({ cwd }) => cwd === folder).reduce(blur));
}
