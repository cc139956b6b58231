// The files that a call would delete, or whose changes it would discard.
import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { FileAccess } from '../../core/access.ts';
import { isWithin } from '../../core/paths.ts';
import { Git, rootOf } from './git.ts';
import { type Meter, Unmeasurable } from './meter.ts';
import { Saved } from './saved.ts';
import type { Step } from './steps.ts';
import { counted, naming, sized } from './wording.ts';

/** Past this the count is "at least", which unlike a deadline gives the same answer each time. */
const MAX_FILES = 10_000;
/** How many files are tried for one that may be named. */
const MAX_NAMES_TRIED = 20;

type Found = [path: string, stats: Stats];

export function deletion(targets: readonly FileAccess[], cwd: string | undefined, meter: Meter): string {
  const files = filesIn(targets, meter);
  if (files.size === 0) return 'Deletes no file that exists now.';
  const bytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  const atLeast = files.size >= MAX_FILES ? 'at least ' : '';
  const total = `Deletes ${atLeast}${counted(files.size, 'file')} (${sized(bytes)})`;

  try {
    const lost = withoutCopy([...files], meter);
    const amount = `${atLeast}${lost.length.toLocaleString('en')}`;
    if (lost.length > 0) return `${total}; git cannot bring back ${amount}${names(lost, cwd, meter)}`;
    if (!atLeast) return `${total}; git can bring back all.`;
  } catch (error) {
    if (!(error instanceof Unmeasurable)) throw error;
  }
  return `${total}; how many git can bring back could not be measured.`;
}

/** A repository whose own objects are among the files brings back none. */
function withoutCopy(files: readonly Found[], meter: Meter): Found[] {
  const rootFor = once(rootOf);
  const savedIn = once((root) => {
    const saved = new Saved(new Git(root, meter));
    return files.some(([path]) => isWithin(path, saved.store)) ? undefined : saved;
  });
  return files.filter(([path, stats]) => {
    meter.timeLeft();
    const root = rootFor(dirname(path));
    const saved = root === undefined ? undefined : savedIn(root);
    return !saved?.isStaged(path, stats) && !saved?.isCommitted(path, stats);
  });
}

/** For `git reset --hard`, `git restore` and `git checkout`. */
export function discarding(step: Step, cwd: string | undefined, meter: Meter): string {
  const git = new Git(step.folder, meter);
  const saved = new Saved(git);
  const [first, second] = step.operands;
  const namesCommit = step.name === 'git checkout' && step.args[1] !== '--' && first && second && git.find(first);
  const isFromCommit = Boolean(namesCommit) || step.has('-s', '--source');
  const named = step.writes.filter(({ denialsOnly }) => !denialsOnly);
  const targets = named.length > 0 ? named : step.writes;
  const keepsIndex = named.length > 0 && !isFromCommit && !step.has('-S', '--staged');
  const isLost = ([path, stats]: Found): boolean => {
    meter.timeLeft();
    const isReached = targets.some((target) => reaches(target, path));
    if (keepsIndex) return isReached && !saved.isStaged(path, stats);
    // Unless a commit is named, analysis passes over a file whose changes are all staged.
    return !saved.isCommitted(path, stats) && (isReached || (!isFromCommit && saved.isStaged(path, stats)));
  };
  const lost = saved.trackedFiles
    .filter((file) => targets.some(({ path }) => isWithin(file, path.real)))
    .flatMap(find)
    .filter(([, stats]) => !stats.isDirectory())
    .filter(isLost);
  if (lost.length === 0) return 'Discards no uncommitted change.';
  return `Discards changes to ${counted(lost.length, 'file')}, which git cannot bring back${names(lost, cwd, meter)}`;
}

function reaches({ path, tree }: FileAccess, file: string): boolean {
  return file === path.real || (isWithin(file, path.real) && tree?.reaches(relative(path.real, file), false) === true);
}

function filesIn(targets: readonly FileAccess[], meter: Meter): Map<string, Stats> {
  const files = new Map<string, Stats>();
  for (const { path: top, tree } of targets) {
    const visit = (below: string): void => {
      meter.timeLeft();
      const [found] = files.size < MAX_FILES ? find(join(top.real, below)) : [];
      if (found === undefined) return;
      const [path, stats] = found;
      if (below !== '' && !tree?.reaches(below, stats.isDirectory())) return;
      if (!stats.isDirectory()) files.set(path, stats);
      else if (tree) for (const name of readdirSync(path).sort()) visit(join(below, name));
    };
    visit('');
  }
  return files;
}

function find(path: string): Found[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats ? [[path, stats]] : [];
}

function names(files: readonly Found[], cwd: string | undefined, meter: Meter): string {
  const readable = files
    .map(([path]) => path)
    .filter((path) => !path.includes('/.git/'))
    .slice(0, MAX_NAMES_TRIED)
    .filter(meter.mayRead);
  return naming(
    readable.map((path) => (cwd && isWithin(path, cwd) ? relative(cwd, path) : path)),
    files.length,
  );
}

function once<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, { readonly value: T }>();
  return (key) => {
    const entry = known.get(key) ?? { value: compute(key) };
    known.set(key, entry);
    return entry.value;
  };
}
