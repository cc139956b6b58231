import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { printable } from '../../core/text.ts';
import { type NoBackend, none } from './none.ts';
import { findSeatbelt, type Seatbelt } from './seatbelt.ts';
import { PROCESSORS, type Processor } from './seccomp.ts';
import { PRINT_LANDLOCK } from './stages.ts';

export interface Bubblewrap {
  readonly name: 'bubblewrap';
  readonly bwrap: string;
  readonly perl: string;
  readonly processor: Processor;
  /** The kernel's Landlock version, or -1. */
  readonly landlock: number;
}

export type Backend = Bubblewrap | Seatbelt;

/** Not PATH, which may name a folder that confined commands can write. */
const SYSTEM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin', '/run/current-system/sw/bin'];
const PROBE = '--unshare-user --unshare-pid --unshare-net --cap-drop ALL --ro-bind / / --dev /dev --proc /proc';
const PROBE_TIMEOUT_MS = 5000;

let found: Backend | undefined;

/** The sandbox of this machine, once it has been seen to start. A missing one is looked for again. */
export function findBackend(): Backend | NoBackend {
  const backend = found ?? (process.platform === 'darwin' ? findSeatbelt() : findBubblewrap());
  if (backend.name !== 'none') found = backend;
  return backend;
}

function findBubblewrap(): Bubblewrap | NoBackend {
  const processor = PROCESSORS[process.arch];
  if (process.platform !== 'linux' || !processor)
    return none(`Guard has no sandbox for ${process.platform} on ${process.arch}`, 'Use Linux on x64 or arm64.');
  const bwrap = process.env.HERMES_GUARD_BWRAP || systemProgram('bwrap');
  if (!bwrap || !existsSync(bwrap))
    return none('bubblewrap is not installed', 'Install it, as with "sudo apt install bubblewrap".');
  const perl = systemProgram('perl');
  if (!perl) return none('Perl, which starts the sandbox, is not installed', 'Install the "perl" package.');

  const options = { env: {}, cwd: '/', encoding: 'utf8', timeout: PROBE_TIMEOUT_MS } as const;
  const { status, stdout, stderr, error } = spawnSync(
    bwrap,
    [...PROBE.split(' '), perl, '-e', PRINT_LANDLOCK],
    options,
  );
  if (status === 0) return { name: 'bubblewrap', bwrap, perl, processor, landlock: Number(stdout) };
  return none(
    `bubblewrap cannot start here (${printable(error?.message ?? stderr.trim())})`,
    'Allow it to make user namespaces: see "Where there is no sandbox" in docs/sandbox.md.',
  );
}

function systemProgram(name: string): string | undefined {
  return SYSTEM_FOLDERS.map((folder) => join(folder, name)).find(existsSync);
}
