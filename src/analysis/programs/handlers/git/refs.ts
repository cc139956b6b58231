import { shapedStream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';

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
  if (run.kinds.has('inspect') && run.operands.length > 1) run.is('edit');
}

export function addWorktree(run: Invocation): void {
  const [folder] = run.operands;
  if (run.has('-B')) run.loses();
  if (folder === undefined) return;
  run.file('write', folder);
  run.leaves(folder, { type: 'folder' });
}
