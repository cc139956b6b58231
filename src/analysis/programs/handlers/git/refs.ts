import { shapedStream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { cloneInto, copiesTrackedFiles } from './remotes.ts';

export function branch(run: Invocation): void {
  if (run.has('--show-current')) run.output = shapedStream('word');
  else createsUnlessListing(run);
}

export function tag(run: Invocation): void {
  if (!run.has('-n', '--verify')) createsUnlessListing(run);
}

function createsUnlessListing(run: Invocation): void {
  if (run.kinds.has('inspect') && run.operands.length > 0 && !run.has('--list')) run.is('edit');
}

export function symbolicRef(run: Invocation): void {
  const [, target] = run.operands;
  if (target === undefined) return;
  if (run.kinds.has('inspect')) run.is('edit');
  // Guard takes the current branch's name for a plain word.
  if (!target.known || /\/[-+]/.test(target.text)) run.notUnderstood('this name could later pass for an option');
}

export function addWorktree(run: Invocation): void {
  const [folder] = run.operands;
  if (run.has('-B')) run.loses();
  if (folder) cloneInto(run, folder);
  copiesTrackedFiles(run);
}
