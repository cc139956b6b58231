import { snapshotOf } from './capture.ts';
import { assertRestorable as assertEnvironmentRestorable } from './environment/index.ts';
import { findGateways, refuseInsideGateway } from './gateway/index.ts';
import { type PointSummary, summaryOf } from './point.ts';
import { choosePoint } from './points.ts';
import { exclusively } from './recover.ts';
import { restorePoint } from './restore.ts';
import type { Site } from './site.ts';
import { assertRestorable, dataNotes, type Snapshot, sealState } from './state/index.ts';
import { type Intent, transact } from './transaction.ts';

export interface RollbackRequest {
  /** Default: the newest point. */
  readonly to?: string | undefined;
  /** Rewinds databases and cron jobs too. */
  readonly dropNewerData?: boolean | undefined;
}

export interface RolledBack {
  readonly to: PointSummary;
  /** The restore point that undoes the rollback. */
  readonly restore_point: string;
  readonly code_only: boolean;
  readonly gateways: readonly string[];
  readonly notes: readonly string[];
}

export function rollback(site: Site, { to, dropNewerData = false }: RollbackRequest): Promise<RolledBack> {
  const { store, repository, locations } = site;
  refuseInsideGateway(locations);
  return exclusively(site, async () => {
    const point = choosePoint(store, to);
    await repository.checkRestore(point.code, store.part(point.id, 'code'));
    if (point.environment) assertEnvironmentRestorable(site.environment, point.environment);

    const scope = dropNewerData ? 'everything' : 'settings';
    const wanted = point.state && snapshotOf(store, { id: point.id, state: point.state });
    const gateways = findGateways(locations);
    const intent: Intent = {
      ...{ operation: 'rollback', target: point.id, target_commit: point.code.commit, pin: point.pin, gateways },
      ...{ note: `before rolling back to ${point.id}`, healthy: null },
    };
    const { from, notes } = await transact(site, intent, async (site, from, journal) => {
      const present = snapshotOf(store, from);
      if (wanted) await assertRestorable(wanted, scope);
      const aboutData = wanted ? describeData(wanted, present, point.id, dropNewerData) : [];
      const restored = await restorePoint(site, point, scope, journal);
      sealState(present);
      return [...restored, ...aboutData];
    });
    const profiles = gateways.map(({ profile }) => profile);
    return { to: summaryOf(point), restore_point: from.id, code_only: !point.environment, gateways: profiles, notes };
  });
}

function describeData(wanted: Snapshot, present: Snapshot, id: string, isDropped: boolean): string[] {
  const { newer, doubts } = dataNotes(wanted, present);
  if (isDropped) return newer.map((note) => `Dropped, and kept in the new restore point: ${note}`);
  const advice = `To rewind chats and cron jobs too, run "guard update rollback --to ${id} --drop-newer-data".`;
  return [...newer.map((note) => `Kept: ${note}`), ...doubts, ...(doubts.length > 0 ? [advice] : [])];
}
