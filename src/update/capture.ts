import { makePrivateFolder } from '../core/private-folder.ts';
import { captureEnvironment, findEnvironment } from './environment/index.ts';
import { readPin } from './pin.ts';
import type { FullPoint, Point } from './point.ts';
import { flushFolder, writeRecord } from './records.ts';
import type { Site } from './site.ts';
import { captureState, type Snapshot } from './state/index.ts';
import type { Store } from './store.ts';

export type Occasion = Pick<Point, 'made_by' | 'note' | 'healthy'>;

/** Records the code, the environment and the state as they are now. Call it under the lock. */
export async function capturePoint(site: Site, id: string, occasion: Occasion): Promise<FullPoint> {
  const { store, repository, locations } = site;
  site.progress(`Saving restore point ${id}`);
  makePrivateFolder(store.point(id));
  const state = await captureState({
    hermesRoot: locations.hermesRoot,
    python: findEnvironment(site.environment)?.python,
    folder: store.part(id, 'state'),
    salvage: occasion.made_by === 'rollback',
  });
  const environment = captureEnvironment(site.environment);
  const code = await repository.capture(store.tagName(id), store.part(id, 'code'));

  const origin = { created_at: new Date().toISOString(), repo_path: repository.path };
  const point: FullPoint = { version: 1, id, ...origin, ...occasion, pin: readPin(store), code, environment, state };
  flushFolder(store.points);
  writeRecord(store.record(id), point);
  return point;
}

export function snapshotOf(store: Store, { id, state }: Pick<FullPoint, 'id' | 'state'>): Snapshot {
  return { record: state, folder: store.part(id, 'state') };
}
