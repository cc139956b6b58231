// The commits that a call would send, overwrite or leave behind. A remote is as it was at the last fetch.
import type { Git } from './git.ts';
import { Unmeasurable } from './meter.ts';
import type { Step } from './steps.ts';
import { counted, linesOf } from './wording.ts';

const UNSEEN = 'What it overwrites could not be measured: the remote may have refs that are not known here.';

export function push(step: Step, git: Git): string[] {
  const [given, ...refspecs] = step.operands;
  const { branch } = git;
  const remote =
    given ??
    git.setting(`branch.${branch}.pushRemote`) ??
    git.setting('remote.pushDefault') ??
    git.setting(`branch.${branch}.remote`) ??
    'origin';
  if (step.has('--repo') || git.setting(`remote.${remote}.url`) === undefined)
    throw new Unmeasurable('nothing is known here about that remote');
  if (step.has('--mirror', '--prune') || git.setting(`remote.${remote}.mirror`) === 'true')
    throw new Unmeasurable('it can overwrite or delete any branch of the remote');
  if (git.setting(`remote.${remote}.push`) !== undefined) throw new Unmeasurable('the remote has refspecs of its own');

  const mode = git.setting('push.default');
  const upstreamOf = (name: string): string | undefined =>
    mode === 'upstream' || mode === 'tracking' ? git.setting(`branch.${name}.merge`) : undefined;
  if (step.has('--all', '--branches'))
    refspecs.push(...linesOf(git.ask('for-each-ref', '--format=%(refname):%(refname)', 'refs/heads')));
  if (refspecs.length === 0 && !step.has('--tags')) {
    if (branch === undefined || mode === 'matching') throw new Unmeasurable('it does not say which branches');
    refspecs.push(branch);
  }
  const forcesAll = step.has('-f', '--force', '--force-with-lease');
  const lines = refspecs.flatMap((refspec) => {
    const [source = '', target] = (step.has('-d', '--delete') ? `:${refspec}` : refspec.replace(/^\+/, '')).split(':');
    const own = source === 'HEAD' || source === '@' ? (branch ?? source) : source;
    const isForced = forcesAll || refspec.startsWith('+');
    return update(git, source, remote, (target ?? upstreamOf(own) ?? own).replace(/^(?:refs\/)?heads\//, ''), isForced);
  });
  if (!step.has('--tags')) return lines;
  const tagged = git.commits('--tags', '--not', `--remotes=${remote}`);
  return [
    ...lines,
    `Sends every tag to ${remote}, with ${tagged.amount}${tagged.naming}`,
    ...(forcesAll ? [UNSEEN] : []),
  ];
}

function update(git: Git, source: string, remote: string, target: string, isForced: boolean): string[] {
  const name = `${remote}/${target}`;
  const theirs = git.find(`refs/remotes/${name}`);
  if (source === '') {
    if (theirs === undefined) throw new Unmeasurable('what it deletes was never fetched');
    const only = git.commits(theirs, '--not', `--exclude=${name}`, `--remotes=${remote}`);
    return [`Deletes ${name}, with ${only.amount} on no other branch there${only.naming}`];
  }
  const ours = git.commit(source);
  const sent = git.commits(ours, '--not', theirs ?? `--remotes=${remote}`);
  const sends = `Sends ${sent.amount} to ${name}${theirs ? '' : ' (new, as of the last fetch)'}${sent.naming}`;
  if (theirs === undefined) return isForced ? [sends, UNSEEN] : [sends];
  const behind = git.commits(theirs, '--not', ours);
  if (isForced) return [sends, `Overwrites ${behind.amount} there, as of the last fetch${behind.naming}`];
  return behind.count > 0 ? [sends, `Git will refuse: ${name} is ahead by ${behind.amount}.`] : [sends];
}

export function branchDeletion(step: Step, git: Git): string {
  if (!step.has('-D', '-d', '--delete') || step.has('-r', '--remotes'))
    throw new Unmeasurable('only deleting a local branch is measured');
  const tips = step.operands.map((name) => git.commit(`refs/heads/${name}`));
  const others = [...step.operands.map((name) => `--exclude=${name}`), '--branches', '--tags', '--remotes'];
  const only = git.commits(...tips, '--not', ...others);
  const branches = counted(tips.length, 'branch', 'branches');
  return `Deletes ${branches}, with ${only.amount} on no other branch or tag${only.naming}`;
}

/** For `git reset --hard REVISION`. */
export function rewind({ operands: [revision] }: Step, git: Git): string[] {
  if (revision === undefined) return [];
  const left = git.commits(git.commit('HEAD'), '--not', git.commit(revision));
  return left.count > 0 ? [`Takes ${left.amount} off the branch${left.naming}`] : [];
}

export function stashDrop({ name, operands: [given = '0'] }: Step, git: Git): string {
  const all = git.find('refs/stash') ? linesOf(git.ask('rev-list', '--walk-reflogs', 'refs/stash', '--')) : [];
  const dropsAll = name === 'git stash clear' || all.length === 0;
  const dropped = dropsAll ? all : [git.commit(/^\d+$/.test(given) ? `stash@{${given}}` : given)];
  const ending = dropped.length > 0 ? git.commits('--no-walk', ...dropped).naming : '.';
  return `Drops ${dropped.length} of ${counted(all.length, 'stash', 'stashes')}${ending}`;
}
