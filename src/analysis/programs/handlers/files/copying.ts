import { posix } from 'node:path';
import { type Tree, WHOLE_TREE } from '../../../../core/access.ts';
import { HOSTS, SETTINGS_FILES } from '../../../../core/guarded-hosts.ts';
import { canonicalise, isWithin, type ResolvedPath } from '../../../../core/paths.ts';
import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { contentOf } from '../printing.ts';
import { mkdir } from './making.ts';
import { judgeMode } from './permissions.ts';
import { backUp, inside, type Placement, placements } from './placements.ts';

/** How a program takes its source. */
interface Manner {
  /** Absent when it does not enter folders. */
  readonly tree?: Tree | undefined;
  /** It takes what a link leads to, and not the link. */
  readonly followsSource: boolean;
  /** It writes through a link that is at the target. */
  readonly followsTarget: boolean;
}

const MOVING: Manner = { tree: WHOLE_TREE, followsSource: false, followsTarget: false };

export function cp(run: Invocation): void {
  const isRecursive = run.has('-R', '--archive');
  const links = run.parsed.options.findLast(({ rule }) => /^-[LHPda]$/.test(rule.names[0] ?? ''))?.rule.names[0];
  const tree = isRecursive ? { ...WHOLE_TREE, followsLinks: links === '-L' } : undefined;
  const followsSource = links ? /[LH]/.test(links) : !isRecursive || run.has('--link');
  for (const placement of placements(run)) {
    transfer(run, placement, { tree, followsSource, followsTarget: true });
    // What is written to a link is written to its source.
    if (run.has('--link', '--symbolic-link')) run.file('write', placement.source, { tree });
  }
}

export function mv(run: Invocation): void {
  for (const placement of placements(run)) {
    transfer(run, placement, MOVING);
    takeAway(run, placement.source);
  }
}

/** What is moved can be read where it arrives, and is gone from where it was. */
export function takeAway(run: Invocation, source: Arg): void {
  for (const action of ['read', 'write'] as const) run.file(action, source, { follow: false, tree: WHOLE_TREE });
}

export function install(run: Invocation): void {
  for (const mode of run.values('--mode')) judgeMode(run, mode);
  if (run.has('--directory')) mkdir(run);
  else for (const each of placements(run)) transfer(run, each, { followsSource: true, followsTarget: true });
}

export function ln(run: Invocation): void {
  const isAlone = run.operands.length === 1 && !run.has('--target-directory');
  for (const placement of placements(run, isAlone ? [...run.operands, known('.')] : run.operands)) {
    if (run.has('--symbolic')) {
      linkSymbolically(run, placement);
    } else {
      // Nothing on disk tells that a hard link is the same file, so it counts as every later use of it.
      const followsSource = run.has('--logical');
      transfer(run, placement, { followsSource, followsTarget: false });
      run.file('write', placement.source, { follow: followsSource });
    }
  }
}

function linkSymbolically(run: Invocation, { source, target, otherwise }: Placement): void {
  run.file('write', target, { follow: false });
  standsForSettings(run, target);
  backUp(run, target);
  const text = run.has('--relative') ? run.locate(source)?.real : source.known ? source.text : undefined;
  if (text === undefined || otherwise) {
    run.unknownTarget('read', source.text, 'where the link will be, or will lead, cannot be known beforehand');
    return;
  }
  // Code that Guard cannot see into could read through the link.
  run.file('read', known(text.startsWith('/') ? text : `${posix.dirname(target.text)}/${text}`), { denialsOnly: true });
  run.leaves(target, { type: 'link', target: text });
}

/** A link in the place of a host's folder makes whatever it leads to that host's settings. */
function standsForSettings(run: Invocation, link: Arg): void {
  const host = HOSTS.find((name) => posix.basename(link.text).toLowerCase() === `.${name}`);
  for (const name of host ? SETTINGS_FILES[host] : [])
    run.file('write', inside(link, known(name)), { denialsOnly: true });
}

function transfer(run: Invocation, { source, target, otherwise }: Placement, manner: Manner): void {
  const { tree, followsSource, followsTarget } = manner;
  const origin = run.locate(source, followsSource);
  if (manner !== MOVING) run.file('read', source, { follow: followsSource, tree });
  backUp(run, target);
  if (tree && origin?.type === 'folder') {
    if (otherwise) placeFolder(run, origin, otherwise, manner, true);
    placeFolder(run, origin, target, manner, false);
    return;
  }
  const entry = origin && run.survey.planned.entry(origin.real);
  if (followsTarget && entry?.type === 'file' && !run.has('--link', '--symbolic-link')) run.writes(target);
  else run.file('write', target, { follow: followsTarget });
  if (entry?.type === 'link') standsForSettings(run, target);
  if (entry?.type !== 'link') run.leaves(target, { type: 'file', content: contentOf(run, source) });
  else if (otherwise) run.unknownTarget('write', target.text, 'where the link will be cannot be known beforehand');
  else run.leaves(target, entry);
}

function placeFolder(run: Invocation, origin: ResolvedPath, target: Arg, manner: Manner, denialsOnly: boolean): void {
  const { survey } = run;
  const from = canonicalise(survey.planned.original(origin.real) ?? origin.real);
  run.file('write', target, {
    follow: manner.followsTarget,
    tree: { ...WHOLE_TREE, ...manner.tree, from },
    denialsOnly,
  });
  // What the line has put into the source is not on disk yet.
  for (const path of survey.written.filter((each) => isWithin(each, origin.real) && each !== origin.real))
    run.file('write', concat([target, known(path.slice(origin.real.length))]), { denialsOnly });
  if (run.locate(target)?.real !== origin.real) run.leaves(target, { type: 'copy', of: origin.real });
}
