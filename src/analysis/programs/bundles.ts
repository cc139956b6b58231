import { type Arg, known } from '../arg.ts';
import type { Grammar } from './grammar.ts';

/** `cfC out.tar src` as `-c -f out.tar -C src`: each letter that takes a value takes the next word. */
export function unbundle(args: readonly Arg[], grammar: Grammar): readonly Arg[] {
  const [first, ...rest] = args;
  if (!first?.known || first.text.startsWith('-')) return args;
  const options = [...first.text].flatMap((letter) => [
    known(`-${letter}`),
    ...rest.splice(0, grammar.option(`-${letter}`)?.value ? 1 : 0),
  ]);
  return [...options, ...rest];
}
