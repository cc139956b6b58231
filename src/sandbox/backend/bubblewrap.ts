import { GuardError } from '../../core/errors.ts';
import { isWithin } from '../../core/paths.ts';
import type { Confined, Region } from '../plan/confinement.ts';
import { regionAt } from '../region.ts';
import type { Bubblewrap } from './find.ts';
import { hostSockets } from './sockets.ts';
import { innerStage, LANDLOCK, outerStage } from './stages.ts';

/**
 * There is no `--new-session` and no `--die-with-parent`: the command keeps its terminal and process group, and its
 * background jobs outlive it. The seccomp filter protects the terminal instead.
 */
const ISOLATION = '--unshare-user --unshare-pid --unshare-ipc --unshare-cgroup-try --cap-drop ALL'.split(' ');
/** Root needs no capability to change the kernel's settings. */
const KERNEL_FILES = '--dev /dev --proc /proc --ro-bind /proc/sys /proc/sys'.split(' ');
/** bubblewrap takes 9,000 arguments. */
const MAX_MOUNT_ARGUMENTS = 8000;

export function bubblewrapPrefix(confined: Confined, { bwrap, perl, processor, landlock }: Bubblewrap): string[] {
  const { regions, withheld, variables, network, sockets } = confined;
  const mounts = [
    ...['--ro-bind', '/', '/'],
    ...regions.flatMap((region) => mountOf(region, confined)),
    ...KERNEL_FILES,
    ...(landlock < LANDLOCK.sockets ? coverSockets(confined) : []),
    ...sockets.flatMap((path) => (isShown(confined, path) ? [] : ['--ro-bind-try', path, path])),
    ...regions.flatMap(({ path, reach, isFolder }) => (reach === 'hidden' && isFolder ? ['--remount-ro', path] : [])),
  ];
  if (mounts.length > MAX_MOUNT_ARGUMENTS)
    throw new GuardError(
      `the policy singles out ${regions.length} paths, too many for the sandbox; name whole folders`,
    );
  return [
    // Not `--unsetenv`: the values would still be in /proc/1/environ. Perl would warn of a locale that is missing.
    ...['/usr/bin/env', ...withheld.flatMap((name) => ['-u', name]), 'PERL_BADLANG=0'],
    ...[perl, '-e', outerStage(processor), '--'],
    ...[bwrap, ...ISOLATION, ...(network ? [] : ['--unshare-net']), ...mounts],
    ...Object.entries(variables).flatMap(([name, value]) => ['--setenv', name, value]),
    ...[perl, '-e', innerStage(landlock, sockets.length), '--', ...sockets],
  ];
}

function mountOf({ path, reach, isFolder }: Region, { regions, sockets }: Confined): string[] {
  // Other programs' folders in /tmp come and go between the plan and the start.
  if (reach === 'writable') return ['--bind-try', path, path];
  if (reach === 'read-only') return ['--ro-bind-try', path, path];
  if (reach === 'scratch') return ['--tmpfs', path];
  if (!isFolder) return cover(path);
  const isInside = (other: string): boolean => other !== path && isWithin(other, path);
  const leadsOn = regions.some((other) => isInside(other.path)) || sockets.some(isInside);
  return ['--perms', leadsOn ? '0555' : '0000', '--tmpfs', path];
}

/** The mount allows no devices, so opening the file fails. An empty file could be committed in the real one's place. */
function cover(path: string): string[] {
  return ['--ro-bind', '/dev/null', path];
}

function coverSockets(confined: Confined): string[] {
  return hostSockets()
    .filter(({ path }) => isShown(confined, path) && !isWithin(path, '/dev') && !confined.sockets.includes(path))
    .flatMap(({ path, isFolder }) => (isFolder ? ['--tmpfs', path, '--remount-ro', path] : cover(path)));
}

function isShown(confined: Confined, path: string): boolean {
  const reach = regionAt(confined, path)?.reach;
  return reach !== 'hidden' && reach !== 'scratch';
}
