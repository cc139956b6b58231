import { messageOf } from '../core/errors.ts';
import { type Health, type HermesChecks, type HermesTarget, newFaults } from '../core/hermes-checks.ts';
import { makePrivateFolder } from '../core/private-folder.ts';
import { snapshotOf } from './capture.ts';
import { activateEnvironment, type Build, buildEnvironment, findEnvironment } from './environment/index.ts';
import { UpdateError } from './error.ts';
import { refuseInsideGateway } from './gateway/index.ts';
import { type ApplyRequest, gatewaysToStop, type Plan, planApply } from './plan.ts';
import type { FullPoint } from './point.ts';
import { sweep } from './prune.ts';
import { exclusively } from './recover.ts';
import { asNote, restartGateways } from './settle.ts';
import type { Site } from './site.ts';
import { compareState, sealState } from './state/index.ts';
import { type Change, type Intent, transact } from './transaction.ts';

export interface Applied extends Plan {
  /** The restore point from before, or null where there was nothing to do. */
  readonly restore_point: string | null;
  readonly packages: Build['changes'];
  readonly notes: readonly string[];
}

/** What is made ready while the old Hermes still runs. Both are null for a repository with no environment. */
interface Preparation {
  readonly baseline: Health | null;
  readonly build: Build | null;
}

export function apply(site: Site, request: ApplyRequest, checks: HermesChecks): Promise<Applied> {
  refuseInsideGateway(site.locations);
  return exclusively(site, async () => {
    const plan = await planApply(site, request);
    if (plan.already_applied) return { ...plan, restore_point: null, packages: [], notes: [] };

    const { tag, commit } = plan.to;
    const { baseline, build, gateways } = await prepare(site, plan, request, checks);
    const intent: Intent = {
      ...{ operation: 'apply', target: tag, target_commit: commit, pin: { tag, commit }, gateways },
      ...{ note: `before applying ${tag}`, healthy: baseline && baseline.faults.length === 0 },
    };
    const { from, notes } = await transact(site, intent, switchOver({ baseline, build }, checks));
    return { ...plan, restore_point: from.id, packages: build ? build.changes : [], notes };
  });
}

async function prepare(site: Site, plan: Plan, { allowDirty = false }: ApplyRequest, checks: HermesChecks) {
  const { repository, store, progress } = site;
  try {
    sweep(site);
    if (plan.code_only) return { baseline: null, build: null, gateways: gatewaysToStop(site) };

    progress('Checking the present Hermes');
    const baseline = await checks.health(hermesAt(site));
    makePrivateFolder(store.scratch);
    await repository.exportTree(plan.to.commit, store.scratch);
    const build = await buildEnvironment(site.environment, store.scratch, progress);
    // A build takes minutes, in which files can be edited and gateways started.
    await repository.checkSwitch(plan.to.commit, { allowDirty });
    return { baseline, build, gateways: gatewaysToStop(site) };
  } catch (cause) {
    await asNote(() => sweep(site));
    throw new UpdateError(`${messageOf(cause)}\nHermes was not changed.`, { cause });
  }
}

function switchOver({ baseline, build }: Preparation, checks: HermesChecks): Change {
  return async (site, from, journal) => {
    site.progress(`Switching the code to ${journal.target}`);
    await site.repository.switchTo(journal.target_commit);
    if (build) await activateEnvironment(site.environment, build, site.progress);
    const notes = baseline ? await migrateAndCheck(site, from, baseline, checks) : [];
    await restartGateways(site, journal, { reconnect: true });
    return notes;
  };
}

async function migrateAndCheck(site: Site, from: FullPoint, baseline: Health, checks: HermesChecks): Promise<string[]> {
  const hermes = hermesAt(site);
  const snapshot = snapshotOf(site.store, from);
  site.progress('Migrating the config and databases');
  const warnings = await checks.migrate(hermes).finally(() => sealState(snapshot));

  site.progress('Checking the new Hermes');
  const health = await checks.health(hermes);
  const { losses, changes } = await compareState(snapshot, hermes.python);
  const faults = [...newFaults(baseline, health), ...losses];
  if (faults.length > 0) throw new UpdateError(['The release failed its health check:', ...faults].join('\n  '));
  return [...warnings, ...changes, ...health.faults.map((fault) => `As before the update: ${fault}`)];
}

function hermesAt({ environment, locations }: Site): HermesTarget {
  const python = findEnvironment(environment)?.python;
  if (!python) throw new UpdateError('The release left Hermes without a Python environment.');
  return { python, hermesRoot: locations.hermesRoot };
}
