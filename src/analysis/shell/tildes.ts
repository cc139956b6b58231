import { type Arg, known, unknown } from '../arg.ts';
import type { Piece } from './fields.ts';
import type { WordReader } from './variables.ts';

/** A tilde counts at the start of a word and, in an assignment, after `=` or `:`. Its name must be unquoted. */
export function expandTildes(pieces: readonly Piece[], isAssigned: boolean, reader: WordReader): Piece[] {
  return pieces.flatMap((piece, index) => {
    if (piece === 'next-word' || piece.mode !== 'bare' || (index > 0 && !isAssigned)) return [piece];
    const start = [index === 0 && '^', index === 0 && isAssigned && '^\\w+\\+?=', isAssigned && ':']
      .filter(Boolean)
      .join('|');
    const end = `[/${isAssigned ? ':' : ''}]${index === pieces.length - 1 ? '|$' : ''}`;
    const stretches = piece.value.text.split(new RegExp(`(?<=${start})~([\\w.+-]*)(?=${end})`));
    return stretches.map(
      (text, at): Piece =>
        at % 2 === 0 ? { value: known(text), mode: 'bare' } : { value: homeOf(text, reader), mode: 'quoted' },
    );
  });
}

function homeOf(name: string, { frame, state }: WordReader): Arg {
  const variable = name === '' ? 'HOME' : name === '+' ? 'PWD' : name === '-' ? 'OLDPWD' : undefined;
  const home = variable === undefined ? frame.survey.homeOf(name) : undefined;
  return (home === undefined ? state.variables.get(variable ?? '')?.values?.[0] : known(home)) ?? unknown(`~${name}`);
}
