import type { Word, WordPart } from 'unbash';
import { type Arg, known, unknown } from '../arg.ts';
import type { Piece } from './fields.ts';
import type { Frame } from './frame.ts';
import { PARAMETERS, SCRIPT_NAME, type State } from './state.ts';

/** What the parts of expansion need from the whole. */
export interface WordReader {
  readonly frame: Frame;
  state: State;
  text(word: Word): Arg;
  quotedText(parts: readonly WordPart[]): Arg;
  pieces(word: Word, quoted: boolean): Piece[];
  perhaps<T>(expand: () => T): T;
}

const NUMBERS = /^(?:[?$!]|S?RANDOM|SECONDS|EPOCHSECONDS|LINENO|E?UID|PPID|BASHPID|PIPESTATUS)$/;
/** Bash sets these by itself, whatever the line assigned. */
const VOLATILE = /^(?:_|REPLY|MAPFILE|OPTARG|FUNCNAME|DIRSTACK|BASH_(?!SOURCE$)\w+|COPROC\w*)$/;

/** A variable's elements: none when it is unset, undefined when they cannot be known. */
export function valuesOf(name: string, { variables }: State): readonly Arg[] | undefined {
  if (NUMBERS.test(name)) return [unknown(`$${name}`, 'number')];
  if (VOLATILE.test(name)) return undefined;
  const parameters = variables.get(PARAMETERS)?.values;
  const isCounted = hasPositions(parameters);
  if (name === '#') return [isCounted ? known(String(parameters.length)) : unknown('$#', 'number')];
  if (name === '*') return parameters;
  if (/^[1-9]\d*$/.test(name)) return isCounted ? parameters.slice(Number(name) - 1, Number(name)) : undefined;
  return variables.get(name === 'BASH_SOURCE' ? SCRIPT_NAME : name)?.values;
}

/** Among words that split, may be missing or come in any order, no position is certain. */
export function hasPositions(values: readonly Arg[] | undefined): values is readonly Arg[] {
  return values?.every((each) => (each.known ? !each.optional && !each.unordered : !each.splits)) === true;
}
