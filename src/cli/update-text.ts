// What the update commands say. The caller makes each line printable.
import { shellQuote } from '../core/text.ts';
import type * as Update from '../update/index.ts';

const LISTED_AT_MOST = 30;
const CODE_ONLY = 'This repository has no Python environment, so it is updated as code only, with no health check.';

type Revision = Pick<Update.PointSummary, 'commit' | 'tag' | 'version'>;

export function statusLines(status: Update.Status): string[] {
  const { version, release_date, tag, applied, last_restore_point: point, local_changes: edits } = status;
  const detached = tag ? 'none: HEAD is detached at the tag, which is normal for a release' : 'none: HEAD is detached';
  const rows = {
    Repository: status.repo_path,
    Version: `${version ?? 'unknown'}${release_date ? ` (released ${release_date})` : ''}`,
    Tag: tag ?? 'none',
    Commit: status.commit,
    Branch: status.branch ?? detached,
    Environment: status.environment ?? 'none, so updates are code only',
    'Local changes': shortened(edits).join(', ') || 'none',
    'Restore point': point ? pointLine(point) : 'none',
  };
  const lines = Object.entries(rows).map(([name, value]) => `${`${name}:`.padEnd(15)}${value}`);
  if (status.running_update) lines.push(`An update is running (pid ${status.running_update}).`);
  if (applied && status.drifted) {
    lines.push(
      `Drift: ${applied.tag} was applied, but the checkout has moved since. "hermes update" undoes a pin.`,
      `To return: guard update apply --tag ${shellQuote(applied.tag)}`,
    );
  }
  return [...lines, ...damageLines(status)];
}

export function releaseLines({ releases, offline }: Update.ReleaseList): string[] {
  const lines = releases.map(({ tag, current }) => (current ? `* ${tag} (current)` : `  ${tag}`));
  return [...(lines.length > 0 ? lines : ['No releases.']), ...offlineLines(offline, 'only local tags are listed')];
}

export function checkpointLines(point: Update.PointSummary): string[] {
  return [`Saved restore point ${pointLine(point)}`, `To return to it: guard update rollback --to ${point.id}`];
}

export function historyLines(history: Update.History): string[] {
  const lines = [...history.restore_points.map(pointLine), ...damageLines(history)];
  return lines.length > 0 ? lines : ['No restore points.'];
}

export function dryRunLines(plan: Update.DryRun): string[] {
  if (plan.already_applied) return alreadyLines(plan);
  const { added, removed, complete } = plan.commits;
  const commits = (list: typeof added): string[] => list.map(({ commit, subject }) => `${short(commit)} ${subject}`);
  const restarts = plan.gateways.length > 0;
  const steps = [
    !plan.code_only && 'build the new environment beside the old',
    restarts && `stop the gateways of: ${plan.gateways.join(', ')}`,
    'save a restore point',
    plan.code_only ? 'switch the code' : 'switch the code and the environment',
    !plan.code_only && 'migrate, and check health',
    restarts && 'restart the gateways',
  ].filter((step) => step !== false);
  return [
    `Would update Hermes from ${revision(plan.from)} to ${revision(plan.to)}.`,
    ...section('Steps', steps),
    ...section('Commits added', shortened(commits(added))),
    ...section('Commits left behind', shortened(commits(removed))),
    ...(complete ? [] : ['The clone is shallow, so some commits may be missing here.']),
    ...planLines(plan),
    'Dry run: nothing was changed.',
  ];
}

export function appliedLines(applied: Update.Applied): string[] {
  if (applied.already_applied) return alreadyLines(applied);
  return [
    `Updated Hermes from ${revision(applied.from)} to ${revision(applied.to)}.`,
    ...planLines(applied),
    ...noteLines(applied),
    `To undo it: guard update rollback --to ${applied.restore_point}`,
  ];
}

export function rollbackLines(result: Update.RolledBack): string[] {
  const { to } = result;
  return [
    `Rolled back to restore point ${to.id}: ${revision(to)}${to.branch ? ` on ${to.branch}` : ''}.`,
    ...(result.code_only ? ['This point holds no Python environment, so packages were left alone: code only.'] : []),
    ...noteLines(result),
    `To undo it: guard update rollback --to ${result.restore_point}`,
  ];
}

export function interruptedLines(interrupted: Update.Interrupted): string[] {
  const { operation, target, started_at, outcome } = interrupted;
  const what = operation === 'apply' ? `update to ${target}` : `rollback to ${target}`;
  const end = { undone: 'has been undone', finished: 'has been finished', stuck: 'could not be recovered' }[outcome];
  return [`The ${what} of ${time(started_at)} was interrupted, and ${end}.`, ...noteLines(interrupted)];
}

function alreadyLines({ to }: Update.Plan): string[] {
  return [`Hermes is already at ${revision(to)}. Nothing was changed.`];
}

function planLines({ to, code_only, local_changes, packages }: Update.Applied | Update.DryRun): string[] {
  const changes = packages?.map(({ name, from, to }) => `${name} ${from ?? '(new)'} -> ${to ?? '(removed)'}`);
  const dependencies = changes ? section('Dependencies', changes) : ["Hermes's own sync chooses the dependencies."];
  return [
    ...(code_only ? [CODE_ONLY] : dependencies),
    ...section('Local changes carried over', shortened(local_changes)),
    ...offlineLines(to.offline, 'the local tag is used'),
  ];
}

function pointLine(point: Update.PointSummary): string {
  const edits = point.local_changes.length > 0 ? ', with local changes' : '';
  const kind = point.made_by === 'alpha' ? ', code only' : '';
  return `${point.id}  ${time(point.created_at)}  ${revision(point)}${edits}${kind}  ${point.note ?? ''}`.trimEnd();
}

function damageLines({ damaged }: Pick<Update.History, 'damaged'>): string[] {
  return damaged.map(({ id, problem }) => `Restore point ${id} cannot be used: ${problem}`);
}

function offlineLines(cause: string | null, result: string): string[] {
  return cause ? [`Offline, so ${result}: ${cause}`] : [];
}

function noteLines({ notes }: { readonly notes: readonly string[] }): string[] {
  return section(
    'Notes',
    notes.flatMap((note) => note.split('\n')),
  );
}

function revision({ commit, tag, version }: Revision): string {
  const name = tag ?? version;
  const details = [tag && version && tag !== `v${version}` ? version : '', short(commit)].filter(Boolean);
  return name ? `${name} (${details.join(', ')})` : short(commit);
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `  ${line}`)] : [];
}

function shortened(items: readonly string[]): string[] {
  const more = items.length - LISTED_AT_MOST;
  return [...items.slice(0, LISTED_AT_MOST), ...(more > 0 ? [`and ${more} more (--json lists all)`] : [])];
}

function short(commit: string): string {
  return commit.slice(0, 10);
}

function time(iso: string): string {
  return iso.replace(/T(\d\d:\d\d:\d\d)(\.\d+)?Z$/, ' $1 UTC');
}
