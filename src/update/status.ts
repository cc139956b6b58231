import type { Description } from './code/index.ts';
import { findEnvironment } from './environment/index.ts';
import { lockHolder } from './lock.ts';
import { type Pin, readPin } from './pin.ts';
import { type DamagedPoint, isSound, type PointSummary, summaryOf } from './point.ts';
import { allPoints } from './points.ts';
import type { Site } from './site.ts';

export interface History {
  /** Newest first. */
  readonly restore_points: readonly PointSummary[];
  readonly damaged: readonly DamagedPoint[];
}

export interface Status extends Description {
  readonly repo_path: string;
  readonly local_changes: readonly string[];
  /** The folder of the Python environment. */
  readonly environment: string | null;
  readonly applied: Pin | null;
  /** The checkout is no longer at the applied tag. */
  readonly drifted: boolean;
  readonly last_restore_point: PointSummary | null;
  readonly damaged: readonly DamagedPoint[];
  /** The pid of an update that is running now. */
  readonly running_update: number | null;
}

export function history({ store }: Site): History {
  const points = allPoints(store);
  return {
    restore_points: points.filter(isSound).map(summaryOf),
    damaged: points.flatMap((point) => (isSound(point) ? [] : point)),
  };
}

export async function status(site: Site): Promise<Status> {
  const { repository, store } = site;
  const description = await repository.describe();
  const applied = readPin(store);
  const running = lockHolder(site) ?? null;
  const { restore_points, damaged } = history(site);
  return {
    repo_path: repository.path,
    ...description,
    local_changes: await repository.edits(),
    environment: findEnvironment(site.environment)?.path ?? null,
    applied,
    drifted: applied !== null && !running && applied.commit !== description.commit,
    last_restore_point: restore_points[0] ?? null,
    damaged,
    running_update: running,
  };
}
