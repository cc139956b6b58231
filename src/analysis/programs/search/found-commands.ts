// Running a command on names that come from elsewhere, as `xargs`, `find -exec` and `fd -x` do.
import { basename, dirname } from 'node:path';
import { type Arg, concat, guessOf, known, unknown } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';

/** Stands for names that cannot be known. */
export const ANY_NAMES: Arg = { ...unknown('…'), splits: true };
/** Each run of a command costs as much as a command of the line itself. */
const MAX_RUNS = 5000;

/** Not every run that is judged will happen, so what they print together is only a choice of lines. */
export function printsSomeOfIt(run: Invocation): void {
  run.context.print(() => ({ type: 'some-lines', text: '' }));
}

/** One name for each run. The command is judged even if there is nothing to run it on today. */
export function eachOf(names: readonly Arg[] | undefined): Arg[] {
  if (names === undefined || names.length > MAX_RUNS) return [unknown('…')];
  if (names.length === 0) return [known('_')];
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

const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]*$/, '');

/** The marks of `fd` and `parallel`, and the part of a name that each stands for. */
const PARTS: Readonly<Record<string, (path: string) => string>> = {
  '{}': (path) => path,
  '{/}': (path) => basename(path),
  '{//}': dirname,
  '{.}': withoutExtension,
  '{/.}': (path) => withoutExtension(basename(path)),
};
const MARKS = /(\{(?:\/\/?|\/?\.)?\})/;

/** The words with the parts of the name in place of their marks or, with no mark, with the name after them. */
export function withParts(words: readonly Arg[], name: Arg, quote = (text: string): string => text): Arg[] {
  const partFor = (mark: string): Arg => (name.known ? { ...name, text: quote(PARTS[mark]?.(name.text) ?? '') } : name);
  if (!words.some(({ text }) => MARKS.test(text))) return [...words, partFor('{}')];
  return words.map((word) => {
    if (!word.known || !MARKS.test(word.text)) return fillIn(word, '{}', name);
    if (Object.hasOwn(PARTS, word.text)) return partFor(word.text);
    return concat(word.text.split(MARKS).map((piece, index) => (index % 2 === 1 ? partFor(piece) : known(piece))));
  });
}
