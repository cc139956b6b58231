// What an apply would do, and every reason to refuse it that can be known beforehand.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CommitRange, Description, Target } from './code/index.ts';
import { type Build, findEnvironment, planEnvironment } from './environment/index.ts';
import { findGateways, type Gateway, refuseInsideGateway, refuseOtherHolders } from './gateway/index.ts';
import { readPin } from './pin.ts';
import { exclusively } from './recover.ts';
import type { Site } from './site.ts';
import { databasePaths } from './state/index.ts';

export interface ApplyRequest {
  readonly tag: string;
  readonly allowDirty?: boolean | undefined;
}

export interface Plan {
  readonly from: Description;
  readonly to: Target;
  readonly already_applied: boolean;
  /** The repository has no Python environment, so nothing is installed, migrated or checked. */
  readonly code_only: boolean;
  /** The edits that are carried over. */
  readonly local_changes: readonly string[];
  /** The profiles whose gateways are restarted. */
  readonly gateways: readonly string[];
}

export interface DryRun extends Plan {
  readonly commits: CommitRange;
  readonly packages: Build['changes'];
}

/** Changes nothing but that the tag is fetched. */
export async function planApply(site: Site, { tag, allowDirty = false }: ApplyRequest): Promise<Plan> {
  const { repository } = site;
  const from = await repository.describe();
  site.progress('Fetching the tag');
  const to = await repository.resolve(tag);
  const pin = readPin(site.store);
  const isApplied = from.commit === to.commit && !from.branch && pin?.tag === to.tag && pin.commit === to.commit;
  if (!isApplied) await repository.checkSwitch(to.commit, { allowDirty });
  return {
    from,
    to,
    already_applied: isApplied,
    code_only: !findEnvironment(site.environment),
    local_changes: await repository.edits(),
    gateways: isApplied ? [] : gatewaysToStop(site).map(({ profile }) => profile),
  };
}

/** Refuses while anything else has a database open that a migration or its undoing would change. */
export function gatewaysToStop({ locations }: Site): Gateway[] {
  const gateways = findGateways(locations);
  refuseOtherHolders(databasePaths(locations.hermesRoot), gateways);
  return gateways;
}

export function dryRun(site: Site, request: ApplyRequest): Promise<DryRun> {
  refuseInsideGateway(site.locations);
  return exclusively(site, async () => {
    const plan = await planApply(site, request);
    const commits = await site.repository.commitsTo(plan.to);
    if (plan.code_only || plan.already_applied) return { ...plan, commits, packages: [] };

    const source = mkdtempSync(join(tmpdir(), 'guard-plan-'));
    try {
      await site.repository.exportTree(plan.to.commit, source);
      return { ...plan, commits, packages: await planEnvironment(site.environment, source, site.progress) };
    } finally {
      rmSync(source, { recursive: true, force: true });
    }
  });
}
