import type { Arg } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { nameStream, visitNames } from './names.ts';
import { HERE } from './searching.ts';

/** With these, `ls` still prints one bare name a line. */
const PLAIN_OPTIONS = /^-[1aAdrStucvUX]+$/;

/** What `ls` prints, for `ls | xargs` and `$(ls)`. */
export function ls(run: Invocation): void {
  const options = run.parsed.rest.filter((word) => !run.operands.includes(word)).map(({ text }) => text);
  if (!run.program.endsWith('ls') || !options.every((option) => PLAIN_OPTIONS.test(option))) return;
  const letters = options.join('');
  const paths = run.operands.length > 0 ? run.operands : [HERE];
  const namesOf = (path: Arg): (string | undefined)[] => {
    if (!path.known) return [undefined];
    if (letters.includes('d') || run.locate(path)?.type !== 'folder') return [path.text];
    const names = letters.includes('a') ? ['.', '..'] : [];
    const isComplete = visitNames(run, path, 1, ({ name, depth }) => {
      if (depth > 0 && (/a/i.test(letters) || !name.startsWith('.'))) names.push(name);
      return depth === 0;
    });
    // With several operands, each folder gets a heading.
    return isComplete ? [...(paths.length > 1 ? [`${path.text}:`] : []), ...names] : [undefined];
  };
  run.output = nameStream(() => paths.flatMap(namesOf), '\n');
}
