// A trial's output and diff show the files that it ran on, so they are for those who may read these.
import { dirname, join } from 'node:path';
import { firstFew } from '../../../core/text.ts';
import { diffOf } from '../../../sandbox/trial/diff.ts';
import type { Change, TrialRecord } from '../../../sandbox/trial/record.ts';
import { readTrial, TrialStore } from '../../../sandbox/trial/store.ts';
import { needToRead } from './rights.ts';
import type { Visit } from './visit.ts';

const MAX_LISTED = 100;

export function openTrial(id: string, visit: Visit): TrialRecord {
  const trial = readTrial(new TrialStore(visit.locations).find(id));
  for (const path of pathsShownBy(trial, visit)) needToRead(path, visit);
  const mayRead = visit.gate.readFilter(visit.call);
  const hidden = changedFiles(trial).find((path) => !mayRead(path));
  if (hidden !== undefined) needToRead(hidden, visit);
  if (trial.source.type === 'folder') visit.folders.add(trial.source.path);
  return trial;
}

export function listTrials(visit: Visit): object[] {
  const mayRead = visit.gate.readFilter(visit.call);
  return new TrialStore(visit.locations)
    .list()
    .trials.filter((trial) => pathsShownBy(trial, visit).every(mayRead))
    .map(({ id, created_at, source, run, changes, promotion }) => {
      return { id, created_at, source, verdict: run.verdict, changes: changes.length, promotion };
    });
}

export function trialReport(trial: TrialRecord, { locations, folders }: Visit): object {
  const { id, created_at, command, source, run, changes, left_out, changes_unknown, promotion } = trial;
  if (source.type === 'folder') folders.add(source.path);
  return {
    ...{ id, verdict: run.verdict, reasons: run.reasons, created_at, command, source, network: run.network },
    exit_code: run.exitCode,
    stopped_by: run.stoppedBy,
    duration_ms: run.durationMs,
    output: run.output,
    output_clipped: run.outputClipped,
    programs: some(run.programs.map(({ path, count }) => ({ path, count }))),
    decoys_opened: run.decoysOpened,
    leaks: some(run.leaks),
    connections: some(run.connections),
    left_out: some(left_out),
    changes: some(changes.map(changeLine)),
    changes_unknown,
    diff: changes.length > 0 ? diffOf(new TrialStore(locations).find(id)) : '',
    promotion,
  };
}

export function changeLine({ path, before, after }: Change): string {
  return `${before ? (after ? 'change' : 'delete') : 'add'} ${path}`;
}

/** Another channel's trial also takes the right to read the folder in which trials are kept. */
function pathsShownBy({ channel, source }: TrialRecord, { call, locations }: Visit): string[] {
  const kept = channel === call.channel ? [] : [join(dirname(locations.log), 'trials')];
  return source.type === 'folder' ? [...kept, source.path] : kept;
}

function changedFiles({ source, changes }: TrialRecord): string[] {
  return source.type === 'folder' ? changes.flatMap(({ path, before }) => (before ? join(source.path, path) : [])) : [];
}

function some(items: readonly unknown[]): readonly unknown[] {
  return firstFew(items, MAX_LISTED);
}
