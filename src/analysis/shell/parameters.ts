import type { ParameterDefaultOperation, ParameterExpansionPart, SimpleExpansionPart } from 'unbash';
import { type Arg, concat, guessOf, known, unknown } from '../arg.ts';
import { judgeOperand } from './arithmetic.ts';
import { assign, isName } from './environment.ts';
import { asPart, hasDefaultSeparators, type Piece } from './fields.ts';
import { markUncertain, mayAbort } from './frame.ts';
import { unknowable } from './own-accesses.ts';
import { editText } from './text-operations.ts';
import { hasPositions, valuesOf, type WordReader } from './variables.ts';

/** `$name` and `${name…}`. */
export function expandParameter(
  part: SimpleExpansionPart | ParameterExpansionPart,
  quoted: boolean,
  reader: WordReader,
): Piece[] {
  const name = part.type === 'SimpleExpansion' ? part.text.slice(1) : part.parameter;
  const { index, prefix, operation } = part.type === 'ParameterExpansion' ? part : NOTHING_MORE;
  const spread = [name, index?.text].find((each) => each === '@' || each === '*');
  const mode = quoted ? 'quoted' : 'split';
  const anything: Piece[] = [{ value: { ...unknown(part.text), splits: spread === '@' }, mode }];

  const all = valuesOf(name, reader.state);
  let values = spread ? all : hasPositions(all) ? all.slice(0, 1) : undefined;
  if (index && !spread) {
    const position = reader.text(index);
    judgeOperand(position, part.text, reader);
    const isCounted = hasPositions(all) && position.known && /^(?:0|[1-9]\d*)$/.test(position.text);
    if (!isCounted) mayAbort(reader.frame, reader.state);
    values = isCounted
      ? all?.slice(Number(position.text), Number(position.text) + 1)
      : name === 'PIPESTATUS'
        ? all
        : undefined;
  }
  const listsNames = operation ? operation.type === 'Names' : spread && index;
  const runsText =
    (prefix === '!' && !listsNames) ||
    operation?.type === 'Unknown' ||
    (operation?.type === 'Transform' && operation.operand.text === 'P');
  if (name === '') mayAbort(reader.frame, reader.state);
  if (runsText)
    unknowable(reader.frame, reader.state, [part.text], "this expansion can run commands that a variable's text holds");

  if (operation?.type === 'Default') {
    const chosen = withDefault(
      name,
      prefix || (index && operation.operator.endsWith('=')) ? undefined : values,
      operation,
      part.text,
      quoted,
      reader,
    );
    if (chosen) return chosen;
  } else if (operation) {
    const edit = editText(operation, part.text, reader);
    values = spread && operation.type === 'Slice' ? undefined : values?.map(edit);
  }
  reader.frame.budget.spendOnWords(values ?? []);
  if (prefix === '#') return [{ value: unknown(part.text, 'number'), mode }];
  if (prefix === '!' || values === undefined || (spread === '*' && !hasDefaultSeparators(reader.state)))
    return anything;
  if (spread === '*' && quoted) return [{ value: concat(values.map(asPart), ' '), mode }];
  // Under `set -u` this ends the shell.
  if (values.length === 0) markUncertain(reader.frame);
  if (values.length === 0) return spread ? [] : [{ value: known(''), mode }];
  return values.flatMap((value, at): Piece[] => (at === 0 ? [{ value, mode }] : ['next-word', { value, mode }]));
}

const NOTHING_MORE = { index: undefined, prefix: undefined, operation: undefined };

/** `${name:-word}` and its kin. Undefined when the variable's own value stands. */
function withDefault(
  name: string,
  values: readonly Arg[] | undefined,
  { operator, operand }: ParameterDefaultOperation,
  source: string,
  quoted: boolean,
  reader: WordReader,
): Piece[] | undefined {
  const mode = quoted ? 'quoted' : 'split';
  const word = reader
    .perhaps(() => reader.pieces(operand, quoted))
    .map((piece): Piece => (piece !== 'next-word' && piece.mode === 'bare' ? { ...piece, mode } : piece));
  const text = concat(word.map((piece) => (piece === 'next-word' ? known(' ') : piece.value)));
  const isSet = isSetFor(operator, values);
  if (operator.endsWith('?')) markUncertain(reader.frame);
  if (operator.endsWith('=') && !isName(name)) mayAbort(reader.frame, reader.state);
  if (operator.endsWith('?') || (isSet && !operator.endsWith('+'))) return undefined;

  const fallback = isSet === undefined ? unknown(source, 'any', guessOf(text)) : undefined;
  if (operator.endsWith('=')) reader.state = assign(reader.frame, reader.state, name, [fallback ?? text]);
  if (fallback) return [{ value: fallback, mode }];
  if (operator.endsWith('=')) return [{ value: text, mode }];
  return operator.endsWith('+') && !isSet ? [{ value: known(''), mode }] : word;
}

function isSetFor(operator: string, values: readonly Arg[] | undefined): boolean | undefined {
  if (values === undefined || values.some((each) => (each.known ? each.optional : each.prefix === '')))
    return undefined;
  return operator.startsWith(':') ? concat(values, ' ').text !== '' : values.length > 0;
}
