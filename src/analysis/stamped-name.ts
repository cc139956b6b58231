// Names such as `app.log.$(date +%s)`. The call cannot choose the digits, so like `mktemp`'s they get a stand-in.
import { basename, dirname, join } from 'node:path';
import { type Arg, known } from './arg.ts';
import { touchFile } from './file-operand.ts';
import { OPAQUE } from './stream.ts';
import type { Survey, Touch } from './survey.ts';

const withoutNumbers = (name: string): string => name.replace(/\d+/g, '0');

/** Writes a plain file. Not for links and folders, through which later commands of the line could reach further. */
export function writeFile(survey: Survey, arg: Arg, touch: Touch): void {
  const names = namesFor(survey, arg, touch.cwd);
  for (const name of names ?? [arg]) touchFile(survey, 'write', name, touch);
  for (const { text } of names ?? []) {
    const path = survey.locate(text, touch.cwd);
    if (path) survey.planned.plan(path.real, { type: 'file', content: OPAQUE });
  }
}

/** The stand-in, and the files that differ from it only in their numbers, since the clock may spell one of those. */
function namesFor(survey: Survey, arg: Arg, cwd: string | undefined): Arg[] | undefined {
  if (arg.known || !arg.isStamped || arg.shape !== 'number' || survey.setting.remote) return undefined;
  if (arg.guess.includes('/', arg.prefix.length)) return undefined;
  const folder = survey.locate(dirname(arg.guess), cwd)?.real;
  if (folder === undefined) return undefined;
  const form = withoutNumbers(basename(arg.guess));
  const alike = survey.planned.names(folder).filter((name) => withoutNumbers(name) === form);
  if (alike.some((name) => survey.planned.entry(join(folder, name)).type !== 'file')) return undefined;
  return [arg.guess, ...alike.map((name) => `${dirname(arg.guess)}/${name}`)].map(known);
}
