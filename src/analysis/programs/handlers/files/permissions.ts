import { WHOLE_TREE } from '../../../../core/access.ts';
import { isWithin } from '../../../../core/paths.ts';
import type { Arg } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';

const SETS_ID = /[+=][rwxXt]*s|^[+=]?0*[2-7][0-7]{3}$/;

export function judgeMode(run: Invocation, mode: Arg): void {
  if (mode.known && !SETS_ID.test(mode.text)) return;
  run.is('system');
  run.note = "it may let a file run with its owner's rights";
}

export function chmod(run: Invocation): void {
  // In `chmod -x FILE`, the mode looks like an option.
  const [mode] = run.has('-x', '--reference') ? [] : run.operands;
  if (mode) judgeMode(run, mode);
  changeEach(run, run.operands.slice(mode ? 1 : 0));
}

export function chown(run: Invocation): void {
  changeEach(run, run.operands.slice(run.has('--reference') ? 0 : 1));
}

/** For programs whose operands are all files. */
export function changeEach(run: Invocation, files: readonly Arg[] = run.operands): void {
  const tree = run.has('--recursive') ? { ...WHOLE_TREE, followsLinks: run.has('-L') } : undefined;
  for (const file of files) {
    run.file('write', file, { tree, follow: !run.has('--no-dereference') });
    const top = tree && ((file.known && file.allOf) || run.locate(file)?.real);
    if (top && isWithin(run.survey.setting.home, top)) run.forbidden = 'wipe';
  }
}
