// The git commands that take files into the repository, where `git show` could then print them.
import { basename } from 'node:path';
import { WHOLE_TREE } from '../../../../core/access.ts';
import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { pathspecsOf, reach, WHOLE_REPOSITORY } from './reach.ts';
import { changed, either, fresh, type Selector, tracked, untracked } from './selections.ts';

export function add(run: Invocation): void {
  // A dry run prints names only.
  if (run.isDryRun) return;
  const updated = run.has('--renormalize') ? tracked : changed;
  const select = run.has('--update') ? updated : either(updated, run.has('--force') ? untracked : fresh);
  const takesAll = run.has('--all', '--update', '-p', '--patch', '-i', '--interactive');
  reach(run, pathspecsOf(run), { actions: ['read'], select, otherwise: takesAll ? WHOLE_REPOSITORY : [] });
}

export function commit(run: Invocation): void {
  const otherwise = run.has('--all') ? WHOLE_REPOSITORY : [];
  reach(run, pathspecsOf(run), { actions: ['read'], select: changed, otherwise, denialsOnly: true });
}

export function stash(run: Invocation, operands: readonly Arg[] = run.operands): void {
  const others: Selector | undefined = run.has('--all') ? untracked : run.has('-u') ? fresh : undefined;
  reach(run, pathspecsOf(run, operands), {
    actions: ['read', 'write'],
    select: others ? either(changed, others) : changed,
    otherwise: WHOLE_REPOSITORY,
    denialsOnly: true,
  });
}

/** Without `--force`, git removes only what is committed. With `--cached`, it leaves the files alone. */
export function remove(run: Invocation): void {
  if (run.has('--cached')) return;
  reach(run, pathspecsOf(run), { actions: ['write'], select: tracked, loses: run.has('--force') });
}

export function move(run: Invocation): void {
  const destination = run.operands.at(-1);
  if (destination === undefined) return;
  const isIntoFolder = run.operands.length > 2 || run.locate(destination)?.type === 'folder';
  for (const source of run.operands.slice(0, -1)) {
    const target = isIntoFolder ? concat([destination, known(basename(source.text))], '/') : destination;
    const origin = run.locate(source, false);
    for (const action of ['read', 'write'] as const) run.file(action, source, { follow: false, tree: WHOLE_TREE });
    const tree = origin?.type === 'folder' ? { ...WHOLE_TREE, from: origin.real } : undefined;
    run.file('write', target, { follow: false, tree });
    const entry = origin && run.survey.planned.entry(origin.real);
    if (entry?.type === 'link') run.leaves(target, entry);
    else if (tree) run.leaves(target, { type: 'copy', of: tree.from });
  }
}
