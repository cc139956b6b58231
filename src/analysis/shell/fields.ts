import { type Arg, concat, guessOf, known, unknown } from '../arg.ts';
import type { Frame } from './frame.ts';
import { escapeGlob, expandGlob, isGlob } from './globbing.ts';
import { needsBash } from './own-accesses.ts';
import type { State } from './state.ts';

/** A stretch of a word. `bare` text can hold a glob; the result of an unquoted expansion is `split` as well. */
export type Piece = { readonly value: Arg; readonly mode: 'quoted' | 'bare' | 'split' } | 'next-word';

const DEFAULT_SEPARATORS = ' \t\n';

/** The last steps of expansion: splitting into words, then globbing. */
export function fieldsOf(pieces: readonly Piece[], frame: Frame, state: State): Arg[] {
  const [only, second] = pieces;
  // As an unquoted word of its own, a choice of lines can stand as optional words.
  if (only !== 'next-word' && only?.mode === 'split' && !only.value.known && only.value.lines && !second)
    return only.value.lines.flatMap((value) => fieldsOf([{ value, mode: 'split' }], frame, state));
  const fields: Exclude<Piece, 'next-word'>[][] = [[]];
  for (const piece of pieces.flatMap((each) => split(each, state))) {
    if (piece === 'next-word') fields.push([]);
    else if (piece.mode === 'quoted' || piece.value.text !== '') fields.at(-1)?.push(piece);
  }
  return fields.flatMap((field) => (field.length === 0 ? [] : glob(field, frame, state)));
}

export function hasDefaultSeparators(state: State): boolean {
  const variable = state.variables.get('IFS');
  const [value] = variable?.values ?? [];
  return (
    variable === undefined ||
    variable.values?.length === 0 ||
    (value?.known === true && value.text === DEFAULT_SEPARATORS)
  );
}

/** Which element of a list is joined to other text cannot be told if it may be missing. */
export function asPart(value: Arg): Arg {
  return value.known && (value.optional || value.unordered) ? unknown(value.text, 'any', value.text) : value;
}

function split(piece: Piece, state: State): Piece[] {
  if (piece === 'next-word' || piece.mode !== 'split') return [piece];
  const { value } = piece;
  const custom = hasDefaultSeparators(state) ? undefined : (state.variables.get('IFS')?.values?.[0] ?? unknown('$IFS'));
  const isSimple = custom === undefined || (custom.known && /^[ \t\n]*$/.test(custom.text));
  if (!value.known || !isSimple) {
    const isOneWord = !value.known && value.shape !== 'any' && isSimple && !/[\s*?[]/.test(value.guess);
    return [
      { mode: 'quoted', value: isOneWord ? value : { ...unknown(value.text, 'any', guessOf(value)), splits: true } },
    ];
  }
  const words = value.text.split(new RegExp(`[${custom?.text ?? DEFAULT_SEPARATORS}]+`));
  return words.flatMap((text, index): Piece[] => [
    ...(index > 0 ? ['next-word' as const] : []),
    { mode: 'bare', value: { ...value, text } },
  ]);
}

function glob(field: readonly Exclude<Piece, 'next-word'>[], frame: Frame, state: State): Arg[] {
  const [only] = field;
  const word = only && field.length === 1 ? only.value : concat(field.map(({ value }) => asPart(value)));
  if (state.options.has('noglob') || !field.some(({ mode, value }) => mode === 'bare' && /[*?[]/.test(value.text)))
    return [word];
  const pattern = field.map(({ mode, value }) => (mode === 'bare' ? value.text : escapeGlob(guessOf(value)))).join('');
  if (!isGlob(pattern)) return [word];

  if (pattern.includes('[^')) needsBash(frame, state, word.text);
  const matches = word.known ? expandGlob(pattern, frame, state) : undefined;
  if (matches === undefined) return [{ ...unknown(word.text, 'any', guessOf(word)), splits: true }];
  if (word.known && word.optional) return [word, ...matches.map((match) => ({ ...match, optional: true }))];
  return matches.length > 0 || state.options.has('nullglob') ? matches : [known(word.text)];
}
