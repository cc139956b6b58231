import type { ParameterOperation, Word } from 'unbash';
import { matchesWildcard, type Wildcard } from '../../core/match/wildcard.ts';
import { type Arg, known, unknown } from '../arg.ts';
import { judgeOperand } from './arithmetic.ts';
import { mayAbort } from './frame.ts';
import type { WordReader } from './variables.ts';

/** Trying every place to cut is quadratic, and no path is longer. */
const MAX_LENGTH = 4096;

/** What `${name%.txt}` and its kin do to a value. Their operands are followed at once, for the commands in them. */
export function editText(operation: ParameterOperation, source: string, reader: WordReader): (value: Arg) => Arg {
  const edit = reader.perhaps(() => editorFor(operation, source, reader));
  return (value) => {
    const text = value.known && value.text.length <= MAX_LENGTH ? edit?.(value.text) : undefined;
    if (text === undefined || !value.known) return unknown(source);
    reader.frame.budget.spendOnWords([value, known(text)]);
    return { ...known(text), optional: value.optional, unordered: value.unordered };
  };
}

type Editor = ((text: string) => string | undefined) | undefined;

function editorFor(operation: ParameterOperation, source: string, reader: WordReader): Editor {
  switch (operation.type) {
    case 'Remove': {
      const pattern = wildcardOf(operation.operand, reader);
      return pattern && ((text) => remove(text, pattern, operation.operator));
    }
    case 'Replace': {
      const [pattern, replacement] = [wildcardOf(operation.pattern, reader), reader.text(operation.replacement)];
      const literal = pattern?.length === 1 ? pattern[0] : undefined;
      // Since bash 5.2, `&` stands for what matched.
      if (!literal || !replacement.known || replacement.text.includes('&') || replacement.text.length > MAX_LENGTH)
        return undefined;
      if (operation.operator === '//') return (text) => text.split(literal).join(replacement.text);
      return operation.operator === '/' ? (text) => text.replace(literal, () => replacement.text) : undefined;
    }
    case 'Slice': {
      const bounds = [operation.offset, operation.length].flatMap((word) => (word ? [reader.text(word)] : []));
      for (const bound of bounds) judgeOperand(bound, source, reader);
      if (!bounds.every((bound) => bound.known && /^(?:0|[1-9]\d*)$/.test(bound.text))) {
        mayAbort(reader.frame, reader.state);
        return undefined;
      }
      const [offset = 0, length = Infinity] = bounds.map(({ text }) => Number(text));
      return (text) => (isAscii(text) ? text.slice(offset, offset + length) : undefined);
    }
    case 'CaseModification':
      if (operation.operand) reader.text(operation.operand);
      if (operation.operand || operation.operator.length === 1) return undefined;
      return (text) =>
        !isAscii(text) ? undefined : operation.operator === '^^' ? text.toUpperCase() : text.toLowerCase();
    default:
      return undefined;
  }
}

/** What counts as a character beyond ASCII depends on the locale. */
function isAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

/** Undefined for a pattern with anything special in it but `*`. */
function wildcardOf(word: Word, reader: WordReader): Wildcard | undefined {
  const stretches = [''];
  let isUnderstood = true;
  for (const piece of reader.pieces(word, false)) {
    if (piece === 'next-word' || !piece.value.known || (piece.mode !== 'quoted' && /[?[\\]/.test(piece.value.text))) {
      isUnderstood = false;
      continue;
    }
    const [first, ...others] = piece.mode === 'quoted' ? [piece.value.text] : piece.value.text.split('*');
    stretches.push(`${stretches.pop()}${first}`, ...others);
  }
  return isUnderstood ? stretches : undefined;
}

function remove(text: string, pattern: Wildcard, operator: string): string {
  const fromEnd = operator.startsWith('%');
  const lengths = Array.from({ length: text.length + 1 }, (_, length) => length);
  const fits = (length: number): boolean =>
    matchesWildcard(pattern, fromEnd ? text.slice(text.length - length) : text.slice(0, length));
  const length = (operator.length === 2 ? lengths.findLast(fits) : lengths.find(fits)) ?? 0;
  return fromEnd ? text.slice(0, text.length - length) : text.slice(length);
}
