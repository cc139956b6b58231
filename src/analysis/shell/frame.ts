import type { ParsedScript, SyntaxNode } from 'unbash';
import type { CommandAccess } from '../../core/access.ts';
import { OPAQUE, type Sink, type Stream, TERMINAL } from '../stream.ts';
import type { Survey } from '../survey.ts';
import { type Budget, TooComplex } from './budget.ts';
import type { Outcome } from './outcome.ts';
import type { State } from './state.ts';

/** Where a piece of shell code runs: what surrounds it, as opposed to the state that it changes. */
export interface Frame {
  readonly survey: Survey;
  readonly interpreter: Interpreter;
  readonly budget: Budget;
  /** The text that the nodes' positions point into. */
  readonly source: string;
  /** The source is the call's own command line. */
  readonly isTop: boolean;
  readonly depth: number;
  /** The scripts and functions that are being followed around this code. */
  readonly callers: readonly (string | SyntaxNode)[];
  readonly denialsOnly: boolean;
  /** The shell is `sh`, which may be dash. */
  readonly isPlainSh: boolean;
  readonly stdin: Input;
  /** Unset when nothing reads what is printed. */
  readonly sink: Sink | undefined;
  readonly redirections: Redirections;
  /** The line's background jobs, to follow again once it is known what the rest of the line links or moves. */
  readonly jobs: (() => void)[];
  /** What this shell runs when it ends, and the states in which `exit` ends it. */
  readonly traps: { readonly text: string; readonly frame: Frame; readonly state: State }[];
  readonly exits: State[];
  /** The states in which an error may make bash drop the rest of a line and go on with the next. */
  readonly aborts: State[];
  /** The states that `break` and `continue` leave, inside a loop. */
  readonly breaks: State[] | undefined;
  /** Inside a function or a sourced file. */
  readonly call: { readonly returns: State[]; readonly locals: Set<string> | undefined } | undefined;
}

/** The way back into the control flow, for substitutions, functions and `eval`. */
export interface Interpreter {
  runText(text: string, frame: Frame, state: State): Outcome;
  runScript(script: ParsedScript, frame: Frame, state: State): Outcome;
  runNode(node: SyntaxNode, frame: Frame, states: readonly State[]): Outcome;
  /** Runs the traps that a shell has set, from wherever it may end. */
  finishShell(frame: Frame, outcome: Outcome): void;
}

/** A file opened for reading can be opened again for writing through `/dev/fd`. */
interface Redirections {
  readonly opened: { readonly path: string; readonly cwd: string | undefined; readonly via: CommandAccess }[];
  /** Standard output or error may be one of them. */
  crossesStreams: boolean;
}

/** Only the first command to get an input sees all of it. */
export class Input {
  readonly isPipe: boolean;
  #stream: Stream;

  constructor(stream: Stream, isPipe = false) {
    this.isPipe = isPipe;
    this.#stream = stream;
  }

  take(): Stream {
    const stream = this.#stream;
    if (stream !== TERMINAL) this.#stream = OPAQUE;
    return stream;
  }
}

const MAX_DEPTH = 32;
const MAX_RECURSION = 2;

export function deeper(frame: Frame, change: Partial<Frame> = {}): Frame {
  if (frame.depth >= MAX_DEPTH) throw new TooComplex(`it is nested more than ${MAX_DEPTH} deep`);
  return { ...frame, ...change, depth: frame.depth + 1 };
}

/**
 * The frame for a script's text or a function's body. Undefined when a script has recursed into it already: that code
 * has been searched, and following it further would never end.
 */
export function calling(frame: Frame, code: string | SyntaxNode): Frame | undefined {
  const isSearched = frame.denialsOnly && frame.callers.filter((each) => each === code).length >= MAX_RECURSION;
  return isSearched ? undefined : { ...frame, callers: [...frame.callers, code] };
}

/** A subshell cannot leave the loop or function around it. */
export function subshell(frame: Frame, change: Partial<Frame> = {}): Frame {
  return deeper(frame, {
    traps: [],
    exits: [],
    aborts: [],
    breaks: undefined,
    call: frame.call && { ...frame.call, returns: [] },
    ...change,
  });
}

export function markUncertain({ sink }: Frame): void {
  if (sink) sink.certain = false;
}

export function mayAbort(frame: Frame, state: State): void {
  markUncertain(frame);
  frame.aborts.push(state);
}
