import type { ParsedScript, SyntaxNode } from 'unbash';
import type { CommandAccess, Forbidden, Kind } from '../../core/access.ts';
import { GuardError } from '../../core/errors.ts';
import { unlessSlowerThan } from '../../core/time-limit.ts';
import { OPAQUE, type Sink, type Stream, TERMINAL } from '../stream.ts';
import type { Survey } from '../survey.ts';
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
export interface Redirections {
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

export class TooComplex extends GuardError {}

const MAX_DEPTH = 32;
const MAX_RECURSION = 2;
const EXACT_STEPS = 2000;
const CHARACTERS_A_STEP = 200;
const WORDS_A_STEP = 10;
const MAX_SECONDS = 4;

/** How many more steps analysis may take: commands followed, words made, and names listed for globs. */
export class Budget {
  readonly #steps: number;
  #left: number;
  readonly #followed = new Map<SyntaxNode, Set<string>>();
  /** Scripts draw on a budget of their own, so that a long one cannot use up the line's. */
  readonly forScripts: Budget;

  constructor(steps: number, forScripts?: Budget) {
    this.#steps = steps;
    this.#left = steps;
    this.forScripts = forScripts ?? this;
  }

  /** A script that has taken this long is followed with its branches merged, so that its end is still reached. */
  get isShort(): boolean {
    return this.forScripts === this && this.#steps - this.#left > EXACT_STEPS;
  }

  /** Whether steps are short and this function has been followed for such a call before. */
  canSkip(body: SyntaxNode, call: string): boolean {
    const calls = this.#followed.get(body) ?? new Set();
    const isRepeat = calls.has(call);
    this.#followed.set(body, calls.add(call));
    return isRepeat && this.isShort;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new TooComplex('it takes too many steps to follow');
  }

  /** Expansions can double a value at every command. */
  spendOnWords(words: readonly { readonly text: string }[]): void {
    this.spend(words.reduce((steps, { text }) => steps + 1 / WORDS_A_STEP + text.length / CHARACTERS_A_STEP, 0));
  }

  /** For work that steps do not measure. Once it has had to be stopped, nothing is left. */
  timed(follow: () => Outcome): Outcome {
    const outcome = unlessSlowerThan(MAX_SECONDS * 1000, follow);
    if (outcome) return outcome;
    this.#left = 0;
    throw new TooComplex(`it takes more than ${MAX_SECONDS} seconds to follow`);
  }
}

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

export interface Remarks {
  readonly note?: string | undefined;
  readonly forbidden?: Forbidden | undefined;
  readonly family?: number | undefined;
}

export function commandAccess(
  frame: Frame,
  state: State,
  kind: Kind,
  words: readonly string[],
  remarks: Remarks = {},
): CommandAccess {
  const { note, forbidden, family } = remarks;
  const path = frame.survey.locate('.', state.cwd);
  return {
    type: 'command',
    action: 'execute',
    kind,
    command: { words, family },
    path,
    note,
    forbidden,
    denialsOnly: frame.denialsOnly,
  };
}

/** Records something that the shell itself does. */
export function execute(
  frame: Frame,
  state: State,
  kind: Kind,
  words: readonly string[],
  remarks?: Remarks,
): CommandAccess {
  const access = commandAccess(frame, state, kind, words, remarks);
  frame.survey.add(access);
  return access;
}

/** Records code whose meaning depends on a value that cannot be known, so that a grant for it holds only once. */
export function unknowable(frame: Frame, state: State, words: readonly string[], why: string): void {
  const via = execute(frame, state, 'unknown', words, { note: why });
  frame.survey.unknown('execute', words.join(' '), why, via, frame.denialsOnly);
}

/** For syntax that dash accepts too, with another meaning: there, `[[ a > b ]]` writes a file. */
export function needsBash(frame: Frame, state: State, text: string): void {
  if (frame.isPlainSh) unknowable(frame, state, [text], 'sh may read this differently from bash; use bash');
}
