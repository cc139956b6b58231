// The files that a call was let through to use, beyond what the policy allows to any command.
import { dirname } from 'node:path';
import type { CommandAccess, FileAccess, FileAction } from '../../core/access.ts';
import type { Anchors } from '../../core/anchors.ts';
import { escapePath } from '../../core/match/path-syntax.ts';
import { Scope } from '../../core/match/scope.ts';
import { isWithin } from '../../core/paths.ts';
import type { Permit } from '../../core/permit.ts';
import type { Decision } from '../../gate/decision.ts';
import type { Ruling } from '../../policy/ruling.ts';
import { type Assessor, isStoppedByDefault } from './assessor.ts';
import type { Layout } from './layout.ts';
import { commandsOf, findingsOf, programOf } from './let-through.ts';

export const APPROVED = 'builtin:approved';

/** A grant for the length of one command. As with any grant, deny rules outrank it. */
export function permitFor(
  paths: readonly string[],
  action: readonly FileAction[],
  rules: readonly string[],
  anchors: Anchors,
): Permit {
  const scope = new Scope({ action, path: paths.map((path) => `${escapePath(path)}/**`) }, 'literal', anchors);
  return { id: 'this-command', scope, rules, changesOnUse: false };
}

/** A person let it through, now or by an earlier grant. */
export function isApproved(ruling: Ruling): boolean {
  return ruling.verdict !== 'allow' || ruling.permits.length > 0;
}

export function approvedFiles(decision: Decision | undefined, anchors: Anchors): Permit[] {
  return findingsOf(decision).flatMap(({ access, ruling, within }) => {
    if (access.type !== 'file' || !isApproved(ruling)) return [];
    // Listing a folder, or changing its mode, says nothing of what it holds.
    if (access.path.type === 'folder' && access.tree === undefined) return [];
    const named = ruling.verdict === 'allow' ? ruling.permits : ruling.remedy.by === 'grant' ? [ruling.remedy] : [];
    const rules = named.flatMap((each) => each.rules);
    return [permitFor([(within ?? access.path).real], [access.action === 'read' ? 'read' : 'write'], rules, anchors)];
  });
}

/**
 * Making, replacing or removing a file changes its folder, so that is opened for new entries. What it already holds
 * stays as it was. Beside Guard's own files (`holders`), only a call that analysis saw through gets this.
 */
export function openFolders(
  decision: Decision | undefined,
  layout: Layout,
  assessor: Assessor,
  holders: ReadonlySet<string>,
): void {
  const isOpaque = commandsOf(decision).some((command) => runsCode(command) || mayRunHooks(command));
  const changes = findingsOf(decision).flatMap(({ access, within }) =>
    access.type === 'file' && access.action !== 'read' && !within && changesItsFolder(access, isOpaque)
      ? [access.path.real]
      : [],
  );
  const targets = new Set<string>(changes);
  const folders = new Set(changes.map((path) => nearestFolder(dirname(path), assessor)));
  for (const folder of [...folders].sort()) {
    if (layout.around(folder).reach === 'writable' || (isOpaque && holders.has(folder))) continue;
    const isWorthAMount = (name: string): boolean => {
      const path = assessor.resolve(name);
      if (isOpaque || path?.type !== 'file' || layout.around(name).reach !== 'read-only') return true;
      return !isStoppedByDefault(assessor.ruleOn('write', path));
    };
    const kept = layout.children(folder).filter((child) => !targets.has(child) && isWorthAMount(child));
    layout.setEntries(folder, 'writable', APPROVED, kept);
    for (const target of changes.filter((path) => isWithin(path, folder))) layout.release(target);
  }
}

/** `git config` is of kind `unknown` when it names a program for later, but runs none itself. */
export function runsCode({ kind, command: { words } }: CommandAccess): boolean {
  return ['run', 'install', 'unknown'].includes(kind) && !(words[0] === 'git' && words[1] === 'config');
}

function mayRunHooks(command: CommandAccess): boolean {
  return programOf(command) === 'git' && command.command.words[1] !== 'config';
}

function changesItsFolder({ path, via }: FileAccess, isOpaque: boolean): boolean {
  if (path.type === 'missing' || (via && ['rm', 'rmdir', 'mv'].includes(programOf(via)))) return true;
  return path.type !== 'folder' && !isOpaque;
}

function nearestFolder(path: string, assessor: Assessor): string {
  return path === '/' || assessor.view.entry(path).type === 'folder' ? path : nearestFolder(dirname(path), assessor);
}
