// The names that a program would find below a folder, for the commands that it hands them to.
import type { Narrower, Tree } from '../../../core/access.ts';
import { elapsedMs } from '../../../core/clock.ts';
import { type Entry, listFolder } from '../../../core/file-view.ts';
import { isWithin } from '../../../core/paths.ts';
import type { Arg } from '../../arg.ts';
import type { Content, Stream } from '../../stream.ts';
import type { Survey } from '../../survey.ts';
import type { Invocation } from '../invocation.ts';

export interface Found {
  /** As the program prints it: the starting point, then the rest. */
  readonly path: string;
  /** Empty for the starting point itself. */
  readonly relative: string;
  readonly name: string;
  readonly depth: number;
  readonly type: Entry['type'];
}

/** Each name that is handed on becomes an access of its own. Past this, they count as unknown. */
export const MAX_NAMES = 20_000;
const MAX_ENTRIES = 500_000;
const MAX_MS = 2000;

/** What is left for all the listings of one call. */
const budgets = new WeakMap<Survey, { entries: number; readonly deadline: number }>();

/**
 * Shows `visit` the starting point and what lies below; it answers whether to go into a folder. Returns false when not
 * all could be seen. `follows` is how many levels of links are followed: 1 is the starting point alone.
 */
export function visitNames(run: Invocation, start: Arg, follows: number, visit: (found: Found) => boolean): boolean {
  const { survey } = run;
  const top = run.locate(start, follows > 0);
  if (top === undefined || survey.setting.remote) return false;
  const budget = budgets.get(survey) ?? { entries: MAX_ENTRIES, deadline: elapsedMs() + MAX_MS };
  budgets.set(survey, budget);

  const name = /([^/]*)\/*$/.exec(start.text)?.[1] || '/';
  const first: Found = { path: start.text, relative: '', name, depth: 0, type: top.type };
  const queue = visit(first) && top.type === 'folder' ? [{ folder: first, real: top.real as string }] : [];
  for (const { folder, real } of queue) {
    const entries = entriesOf(real, survey);
    budget.entries -= 1 + entries.length;
    if (budget.entries < 0 || elapsedMs() > budget.deadline) return false;
    const prefix = folder.path.endsWith('/') ? folder.path : `${folder.path}/`;
    for (const { name, type } of entries) {
      const inner = real === '/' ? `/${name}` : `${real}/${name}`;
      const target = type === 'link' && follows > 1 ? survey.locate(inner, undefined) : undefined;
      const found: Found = {
        path: prefix + name,
        relative: folder.depth === 0 ? name : `${folder.relative}/${name}`,
        name,
        depth: folder.depth + 1,
        type: target && target.type !== 'missing' ? target.type : type,
      };
      // Such a name cannot be looked up again.
      if (name.includes('\ufffd')) return false;
      const isLoop = target !== undefined && isWithin(real, target.real) && isWithin(target.real, top.real);
      if (visit(found) && found.type === 'folder' && !isLoop)
        queue.push({ folder: found, real: target?.real ?? inner });
    }
  }
  return true;
}

function entriesOf(folder: string, { planned }: Survey): Pick<Found, 'name' | 'type'>[] {
  if (planned.detours.length > 0)
    return planned.names(folder).map((name) => ({ name, type: planned.entry(`${folder}/${name}`).type }));
  return listFolder(folder).map((entry) => ({
    name: entry.name,
    type: entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file',
  }));
}

/** The files that a search of this tree would open, as it prints them. Undefined when they cannot be known. */
export function filesOfTree(run: Invocation, start: Arg, tree: Tree): string[] | undefined {
  const paths: string[] = [];
  const isComplete = visitNames(run, start, tree.followsLinks ? Infinity : 1, ({ path, relative, type }) => {
    const isReached = paths.length <= MAX_NAMES && (relative === '' || tree.reaches(relative, type === 'folder'));
    if (isReached && type === 'file') paths.push(path);
    return isReached;
  });
  return isComplete ? paths : undefined;
}

/** Some of these names, each followed by `ending`. They are listed once, and only if a later command asks. */
export function nameStream(list: () => readonly (string | undefined)[], ending: string, narrow?: Narrower): Stream {
  let content: Content | undefined;
  const work = (): Content => {
    const names = list();
    // A filter would cut a name in two at a newline.
    if (names.length > MAX_NAMES || names.some((name) => name?.includes('\n') !== false)) return { type: 'opaque' };
    return { type: 'some-lines', text: names.map((name) => name + ending).join(''), narrow };
  };
  return () => {
    content ??= work();
    return content;
  };
}
