// Reading and choosing restore points.
import * as v from 'valibot';
import { messageOf } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { alphaPoints } from './alpha-points.ts';
import { UpdateError } from './error.ts';
import { type DamagedPoint, isSound, Point, PointId } from './point.ts';
import { namesIn, readRecord } from './records.ts';
import type { Store } from './store.ts';

/** Newest first, with those whose capture never finished. */
export function pointIds(store: Store): string[] {
  return namesIn(store.points)
    .filter((name) => v.is(PointId, name))
    .sort((a, b) => Number(b) - Number(a));
}

export function nextPointId(store: Store): string {
  return String(Number(pointIds(store)[0] ?? 0) + 1);
}

/** A point exists from the moment its record does, which is written last. */
export function readPoint(store: Store, id: string): Point | undefined {
  const point = readRecord(store.record(id), Point);
  return point && { ...point, id };
}

/** Newest first. */
export function ownPoints(store: Store): (Point | DamagedPoint)[] {
  return pointIds(store).flatMap((id): Point | DamagedPoint | [] => {
    try {
      return readPoint(store, id) ?? [];
    } catch (error) {
      return { id, problem: messageOf(error) };
    }
  });
}

export function allPoints(store: Store): (Point | DamagedPoint)[] {
  return [...ownPoints(store), ...alphaPoints(store)];
}

/** The point with this id, or else the newest. Going further back than that is never done unasked. */
export function choosePoint(store: Store, id: string | undefined): Point {
  const points = allPoints(store);
  const chosen = id === undefined ? points[0] : points.find((point) => [point.id, `${point.id}.json`].includes(id));
  if (!chosen) {
    throw new UpdateError(
      id === undefined
        ? printable(`There is no restore point for ${store.repoPath} in ${store.restoreDir}.`)
        : `There is no restore point "${printable(id)}" for this repository. "guard update history" lists them.`,
    );
  }
  if (isSound(chosen)) return chosen;
  const other = points.find(isSound);
  const advice = other ? `The newest that can be read is "--to ${other.id}".` : 'There is no other.';
  throw new UpdateError(printable(`Restore point ${chosen.id} cannot be used: ${chosen.problem}. ${advice}`));
}
