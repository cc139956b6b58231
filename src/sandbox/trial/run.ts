// One command, run on a copy among decoys, watched and judged.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { elapsedMs } from '../../core/clock.ts';
import { GuardError, hasCode } from '../../core/errors.ts';
import { clip, printable } from '../../core/text.ts';
import { type Decoy, nameOf, plantDecoys, wasTouched } from './decoys.ts';
import { LeakSearch } from './decoys-search.ts';
import { settleLimits } from './limits.ts';
import { Observer } from './observe.ts';
import type { Limits, Outcome } from './run-outcome.ts';
import { supervise } from './run-process.ts';
import { bubblewrapOptions, foldersInMemory, placeOf } from './run-world.ts';
import { verdictOn } from './verdict.ts';

const OUTPUT_KEPT = 65_536;
/** Some file systems keep times in steps of this size. */
const CLOCK_STEP_MS = 2000;
const NEEDS = 'Trials need Linux with bubblewrap 0.8 or later, strace and util-linux';

export interface RunOptions {
  /** The throwaway copy. It is the command's working folder, and all that it can change. */
  readonly copy: string;
  readonly command: readonly string[];
  readonly network?: boolean;
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

/** Resolves once every process of the run is gone. Throws a `GuardError` if the command could not be started. */
export async function runObserved(options: RunOptions): Promise<Outcome> {
  if (process.platform !== 'linux') throw new GuardError(`${NEEDS}.`);
  if (!options.command[0]) throw new GuardError('A trial needs a command to run.');
  if (options.command.some((word) => word.includes('\0'))) throw new GuardError('A command cannot hold a NUL byte.');
  const folder = mkdtempSync(join(tmpdir(), 'guard-decoys-'));
  try {
    return await runAmong(plantDecoys(folder), options);
  } catch (error) {
    if (hasCode(error, 'E2BIG')) throw new GuardError('The command is too long to start.');
    throw hasCode(error, 'ENOENT') ? notStarted(String(error)) : error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function runAmong(decoys: readonly Decoy[], options: RunOptions): Promise<Outcome> {
  const { command, network = false, signal } = options;
  const [copy, limits] = [resolve(options.copy), settleLimits(options.limits)];
  const observer = new Observer('prlimit', decoys.map(placeOf));
  const search = new LeakSearch(decoys);
  const searchOutput = search.reader(null);
  let [output, outputClipped] = [Buffer.alloc(0), false];
  const onOutput = (piece: Buffer): void => {
    searchOutput(piece);
    outputClipped ||= output.length + piece.length > OUTPUT_KEPT;
    output = Buffer.concat([output, piece]).subarray(-OUTPUT_KEPT);
  };

  const sandbox = bubblewrapOptions({ copy, decoys, network, memoryMb: limits.memoryMb });
  const inMemory = foldersInMemory(decoys);
  const startedAt = elapsedMs();
  const ending = await supervise({ sandbox, command, limits, inMemory, observer, onOutput, signal });
  const durationMs = Math.round(elapsedMs() - startedAt);
  if (!observer.hasBegun && !ending.stoppedBy) throw notStarted(output.toString() || ([...observer.gaps][0] ?? ''));

  await search.searchChanged(copy, startedAt - CLOCK_STEP_MS);
  const seen = decoys.filter((decoy) => observer.opened.has(placeOf(decoy)));
  const unseen = decoys.filter((decoy) => !seen.includes(decoy) && wasTouched(decoy));
  const evidence = {
    ...ending,
    network,
    limits,
    decoysOpened: [...seen, ...unseen].map(nameOf),
    leaks: search.leaks,
    connections: observer.connections,
    gaps: [...observer.gaps, ...search.gaps, ...unseen.map((decoy) => `${nameOf(decoy)} was touched unobserved.`)],
  };
  const printed = { output: output.toString(), outputClipped };
  return { ...verdictOn(evidence), ...evidence, durationMs, programs: observer.programs, ...printed };
}

function notStarted(said: string): GuardError {
  const reason = /^prlimit: (failed to execute .*)/s.exec(said)?.[1];
  const advice = reason ? 'A trial has only the programs under /usr, Node and those in the copy' : NEEDS;
  return new GuardError(
    `The trial did not start: ${printable(clip((reason ?? said).trim().replace(/\.$/, ''), 300))}. ${advice}.`,
  );
}
