import { printable } from '../core/text.ts';
import { snapshotOf } from './capture.ts';
import { restoreEnvironment } from './environment/index.ts';
import type { Journal } from './journal.ts';
import type { Point } from './point.ts';
import type { Site } from './site.ts';
import { type RestoreScope, restoreState } from './state/index.ts';

/** Puts a point back, offline and without running Hermes. Can be killed anywhere and run again. Returns notes. */
export async function restorePoint(site: Site, point: Point, scope: RestoreScope, journal: Journal): Promise<string[]> {
  const { store, repository, progress } = site;
  const aside = store.displaced(`${journal.started_at.replaceAll(':', '-')}-${scope === 'undo' ? 'undo' : 'rollback'}`);
  const notes: string[] = [];

  progress('Restoring the code');
  const code = await repository.restore(point.code, {
    folder: store.part(point.id, 'code'),
    displaced: `${aside}/code`,
    abandoned: scope === 'undo' ? journal.target_commit : null,
  });
  notes.push(...code.notes);
  if (code.displaced.length > 0) notes.push(printable(`Moved to ${aside}/code: ${code.displaced.join(', ')}`));

  if (point.environment) {
    progress('Restoring the environment');
    notes.push(...restoreEnvironment(site.environment, point.environment));
  }

  if (point.state) {
    const snapshot = snapshotOf(store, { id: point.id, state: point.state });
    progress('Restoring the config');
    notes.push(...(await restoreState(snapshot, { scope, displaced: `${aside}/state` })));
  }
  return notes;
}
