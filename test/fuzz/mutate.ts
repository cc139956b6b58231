import type { Dice } from '../property/dice.ts';

/** Enough for work that grows with the square of the input to show. */
export const MAX_LENGTH = 64_000;

/** Text that parsers tend to get wrong, whatever their language. */
const AWKWARD = [
  ...' \t\n\r\0\\\'"`$#%&*+,-./:;<=>?@^_|~!()[]{}aA01é\u0301\u2028\ufeff\u200b\u202eİß😀',
  ...String.raw`-- .. ../ ** */ *a *? \\ \0 \u \x \u{110000} \U7fffffff %00 %e0 &#99999999; -1 007 1e999 4294967296`.split(
    ' ',
  ),
  ...'99999999999999999999 __proto__ constructor toString null {a,b} {1..9} {,} [a- [z-a] [[:alpha:]] \ud800'.split(
    ' ',
  ),
];
const BRACKETS = [
  '( )',
  '[ ]',
  '{ }',
  '{a, }',
  '$( )',
  '${a:- }',
  '$(( ))',
  '"$( )"',
  '<( )',
  '{"a": }',
  '@( )',
  '<a> </a>',
];

/** One to three changes to a text. Pieces of the `others` are its vocabulary. */
export function mutate(text: string, others: readonly string[], dice: Dice): string {
  let mutant = text;
  for (let left = dice.pick([1, 1, 2, 3]); left > 0; left--) {
    const [start, end] = spanIn(mutant, dice);
    const changed = change(mutant.slice(start, end), others, dice);
    mutant = (mutant.slice(0, start) + changed + mutant.slice(end)).slice(0, MAX_LENGTH);
  }
  return mutant;
}

function change(span: string, others: readonly string[], dice: Dice): string {
  const other = dice.pick(others);
  const piece = dice.chance(35) ? dice.pick(AWKWARD) : other.slice(...spanIn(other, dice));
  if (dice.chance(90))
    return dice.pick(['', piece, piece, span + piece, `${piece} ${span}`, span + span, `${span} ${other}`]);

  const times = dice.chance(85) ? dice.pick([3, 8, 20, 40]) : dice.pick([300, 3000, 30_000]);
  const repeated = (unit: string) => unit.repeat(Math.min(times, MAX_LENGTH / (2 * unit.length + 1)));
  if (dice.chance(70)) return dice.pick([repeated(span), repeated(span + piece), span + repeated(piece)]);
  const [open, close] = dice.pick(BRACKETS).split(' ');
  return repeated(open) + span + (dice.chance(80) ? repeated(close) : '');
}

/** A few characters, or a few whole words. */
function spanIn(text: string, dice: Dice): [start: number, end: number] {
  const start = dice.below(text.length + 1);
  const end = start + dice.pick([0, 1, 1, 2, 3, 6, 12, 40]);
  if (dice.chance(50)) return [start, end];
  const nextSpace = text.indexOf(' ', end);
  return [text.lastIndexOf(' ', start) + 1, nextSpace < 0 ? text.length : nextSpace];
}
