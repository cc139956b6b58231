// Where `cp`, `mv`, `ln` and `install` put each of their sources.
import { posix } from 'node:path';
import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';

export interface Placement {
  readonly source: Arg;
  readonly target: Arg;
  /** The target instead, should the folder that an earlier command of the line makes or removes not be there. */
  readonly otherwise?: Arg | undefined;
}

export function inside(folder: Arg, name: Arg): Arg {
  return concat([folder, known(folder.text.endsWith('/') ? '' : '/'), name]);
}

export function placements(run: Invocation, operands: readonly Arg[] = run.operands): Placement[] {
  const named = run.values('--target-directory').at(-1);
  const destination = named ?? operands.at(-1);
  const sources = named ? operands : operands.slice(0, -1);
  if (destination === undefined) return [];
  // One unknown word may be a source and a destination.
  if (sources.length === 0 && !destination.known) run.file('write', destination);
  if (!named && destination.known && destination.optional)
    run.unknownTarget('write', destination.text, 'which word is the destination cannot be known beforehand');

  const isLinking = run.program.endsWith('ln');
  const found = run.locate(destination, !(isLinking && run.has('--no-dereference')));
  const mustBeFolder = named !== undefined || sources.length > 1;
  const isFolder = !run.has('--no-target-directory') && (mustBeFolder || found?.type === 'folder');
  const isInDoubt = isFolder && !mustBeFolder && found !== undefined && run.survey.isDisturbed(found.real);
  return sources.map((source) => {
    const name = source.known && !run.has('--parents') ? known(posix.basename(source.text)) : source;
    // A folder can be given a new name that ends in a slash; a file cannot.
    const endsInSlash = destination.text.endsWith('/') && (isLinking || run.locate(source)?.type !== 'folder');
    if (!isFolder && !endsInSlash) return { source, target: destination };
    const otherwise = isInDoubt && !endsInSlash ? destination : undefined;
    return { source, target: inside(destination, name.text === '..' ? known('.') : name), otherwise };
  });
}

/** With `--backup`, what was at the target gets a longer name. */
export function backUp(run: Invocation, target: Arg): void {
  if (run.has('--backup', '--suffix'))
    run.file('write', concat([target, run.values('--suffix').at(-1) ?? known('~')]), { follow: false });
}
