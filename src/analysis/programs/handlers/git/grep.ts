import type { Arg } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { nameStream } from './names.ts';
import { isPathspec, readObject } from './operands.ts';
import { byExclusions, reach, THIS_FOLDER } from './reach.ts';
import { either, everything, type Selector, tracked, unignored } from './selections.ts';

export function grep(run: Invocation): void {
  const skipped = run.has('-e', '-f') ? 0 : 1;
  const words = run.operands.slice(skipped);
  const divider = dividerOf(run, words, skipped);
  const revisions = divider < 0 ? words : words.slice(0, divider);
  const paths = divider < 0 ? words.filter((word) => isPathspec(run, word)) : words.slice(divider);
  const select = searched(run);
  for (const word of revisions) readObject(run, word, tracked);
  reach(run, paths, { actions: ['read'], select, otherwise: THIS_FOLDER, narrow: byExclusions(run) });
  // With a revision, each name starts with it.
  if (run.has('--files-with-matches') && paths.length === words.length && !run.has('--full-name'))
    run.output = nameStream(run, paths, { select });
}

/** Where the pathspecs begin. A `--` before the pattern only ends the options, and another may follow. */
function dividerOf(run: Invocation, words: readonly Arg[], skipped: number): number {
  const { terminator = -1 } = run.parsed;
  return terminator >= skipped ? terminator - skipped : words.findIndex(({ text }) => text === '--');
}

function searched(run: Invocation): Selector {
  if (!run.has('--no-index', '--untracked', '--recurse-submodules')) return tracked;
  const heedsIgnoreRules =
    !run.has('--no-exclude-standard') && (!run.has('--no-index') || run.has('--exclude-standard'));
  return either(tracked, heedsIgnoreRules ? unignored : everything);
}
