// Running a command on names that come from elsewhere, as `xargs`, `find -exec` and `fd -x` do.
import { type Arg, concat, guessOf, known, unknown } from '../../arg.ts';

/** Stands for names that cannot be known. */
export const ANY_NAMES: Arg = { ...unknown('…'), splits: true };
/** Each run of a command costs as much as a command of the line itself. */
const MAX_RUNS = 5000;

/** One name for each run. The command is judged even if there is nothing to run it on today. */
export function eachOf(names: readonly Arg[] | undefined, standIn: Arg = known('_')): Arg[] {
  if (names === undefined || names.length > MAX_RUNS) return [unknown('…')];
  if (names.length === 0) return [standIn];
  return names.map((name) => (name.known ? { ...name, optional: false } : { ...name, splits: false }));
}

/** The word with the name in place of each mark. */
export function fillIn(word: Arg, mark: string, name: Arg): Arg {
  if (!guessOf(word).includes(mark)) return word;
  if (!word.known) {
    const guess = word.guess.replaceAll(mark, () => guessOf(name));
    return { ...word, shape: 'any', prefix: word.prefix.split(mark)[0] ?? '', guess };
  }
  if (word.text === mark) return name;
  return concat(word.text.split(mark).flatMap((piece, index) => (index === 0 ? [known(piece)] : [name, known(piece)])));
}
