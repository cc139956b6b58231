import { existsSync, renameSync, rmSync } from 'node:fs';
import { pruneEnvironments } from './environment/index.ts';
import { isSound, type Point } from './point.ts';
import { ownPoints, pointIds } from './points.ts';
import { flushFolder } from './records.ts';
import type { Site } from './site.ts';

const KEPT_POINTS = 10;

/** Keeps the newest points, and however old they are, the last healthy one and the one before the last update. */
export async function prunePoints({ store, repository }: Site): Promise<void> {
  const points = ownPoints(store).filter(isSound);
  const lastGood = [points.find(({ healthy }) => healthy), points.find(({ made_by }) => made_by === 'apply')];
  for (const point of points.slice(KEPT_POINTS).filter((old) => !lastGood.includes(old))) {
    await repository.forget(point.code);
    rmSync(store.record(point.id));
  }
}

/** A failed attempt is nothing to roll back to. Its files stay until the next one fails. */
export async function retirePoint({ store, repository }: Site, { id, code }: Point): Promise<void> {
  await repository.forget(code);
  renameSync(store.record(id), store.retiredRecord(id));
  flushFolder(store.point(id));
}

/** Removes what no restore point needs: unfinished captures and builds, and the files of pruned points. */
export function sweep({ store, environment }: Site): void {
  const ids = pointIds(store);
  const lastRetired = ids.find((id) => existsSync(store.retiredRecord(id)));
  const unused = ids.filter((id) => id !== lastRetired && !existsSync(store.record(id)));
  for (const folder of [store.scratch, ...unused.map((id) => store.point(id))]) {
    rmSync(folder, { recursive: true, force: true });
  }
  const points = ownPoints(store).filter(isSound);
  pruneEnvironments(
    environment,
    points.flatMap((point) => point.environment ?? []),
  );
}
