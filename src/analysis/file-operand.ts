import type { FileAction } from '../core/access.ts';
import type { Arg } from './arg.ts';
import type { Survey, Touch } from './survey.ts';

/** A word that names a file. If it is not known it is an unknown target, and its likeliest form is tried for denials. */
export function touchFile(survey: Survey, action: FileAction, arg: Arg, touch: Touch): void {
  if (arg.known) {
    if (arg.text !== '') survey.file(action, arg.text, arg.narrow ? { ...touch, narrow: arg.narrow } : touch);
    return;
  }
  survey.unknown(action, arg.text, 'its target cannot be known beforehand', touch.via, touch.denialsOnly);
  if (arg.guess !== '') survey.file(action, arg.guess, { cwd: touch.cwd, follow: touch.follow, denialsOnly: true });
}
