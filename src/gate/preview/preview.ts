import { analyse } from '../../analysis/analyse.ts';
import type { Access } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { clip, printable } from '../../core/text.ts';
import type { Decision } from '../decision.ts';
import type { Judge } from '../judge.ts';
import { branchDeletion, push, rewind, stashDrop } from './commits.ts';
import { patching, replacing, writing } from './edits.ts';
import { deletion, discarding } from './files.ts';
import { Git } from './git.ts';
import { Meter, Unmeasurable } from './meter.ts';
import { signalling } from './processes.ts';
import { type Step, stepsOf } from './steps.ts';

const MAX_LINES = 8;
const MAX_LINE_LENGTH = 300;
const DELETES = /^(?:rm|unlink|shred|git clean|git rm)$/;
const DISCARDS = /^git (?:reset|restore|checkout|switch)$/;
const SIGNALS = /^(?:kill|pkill|killall)$/;
const ADDS_POWER = /^(?:sudo|doas)$/;
/** A command's words leave these out. */
const REDIRECTS_GIT =
  /--git-dir|--work-tree|--namespace|\bGIT_(?:DIR|WORK_TREE|CONFIG)|-c\s+['"]?(?:push|remote|branch)\./;

/**
 * What the call would do as things stand, in lines that are safe to show. Empty when there is nothing to measure.
 * Never throws, changes nothing, and names no file that the caller may not read.
 */
export function previewOf(
  call: Call,
  decision: Decision,
  judge: Pick<Judge, 'locations' | 'readFilter'>,
  mask = (text: string): string => text,
): string[] {
  const lines = attempt('The call', () => {
    if (!['terminal', 'write_file', 'patch'].includes(call.tool)) return [];
    if (call.remote) throw new Unmeasurable('it runs on another machine');
    const meter = new Meter(judge.readFilter(call), call.home ?? judge.locations.userHome, mask);
    // The decision keeps only the accesses that bear on the verdict.
    const accesses = analyse(call, judge.locations);
    if (call.tool === 'terminal') return ofCommands(stepsOf(accesses, decision), call, meter);
    return ofFileTool(accesses, call, meter);
  });
  const distinct = [...new Set(lines)].map((line) => clip(printable(mask(line)), MAX_LINE_LENGTH));
  if (distinct.length <= MAX_LINES) return distinct;
  return [...distinct.slice(0, MAX_LINES - 1), `And ${distinct.length - MAX_LINES + 1} more effects, not shown.`];
}

function ofFileTool(accesses: readonly Access[], { tool, args, cwd }: Call, meter: Meter): string[] {
  const files = accesses.filter((access) => access.type === 'file');
  if (tool === 'write_file') return [writing(args, files[0], meter)];
  if (args.mode !== 'patch') return [replacing(args, files[0], meter)];
  // What a patch moves is also read.
  const moved = new Set(files.filter(({ action, tree }) => action === 'read' && tree).map(({ path }) => path.real));
  const deleted = files.filter(({ path, tree }) => tree && !tree.from && !moved.has(path.real));
  return [patching(String(args.patch)), ...(deleted.length > 0 ? [deletion(deleted, cwd, meter)] : [])];
}

function ofCommands(steps: readonly Step[], call: Call, meter: Meter): string[] {
  const deleted = steps.filter(deletes).flatMap(({ writes }) => writes.filter(({ denialsOnly }) => !denialsOnly));
  const isDeleting = deleted.length > 0 || steps.some((step) => deletes(step) && !step.hasUnknownTarget);
  const ofDeleted = isDeleting ? attempt('What it deletes', () => [deletion(deleted, call.cwd, meter)]) : [];
  const byStep = steps.map((step) => attempt(step.name, () => ofStep(step, call, meter)));
  const last = steps.findLastIndex((step, index) => deletes(step) || byStep[index]?.length);
  const isEarly = steps.some((step, index) => index < last && prepares(step));
  return [...ofDeleted, ...byStep.flat(), ...(isEarly ? ['Earlier commands of the call may change this.'] : [])];
}

function deletes(step: Step): boolean {
  if (step.name === 'find') return step.args.includes('-delete');
  return DELETES.test(step.name) && !step.is('inspect') && !step.has('--cached');
}

/** It may change what a later command finds. */
function prepares(step: Step): boolean {
  return !deletes(step) && !ADDS_POWER.test(step.name) && (!step.is('inspect') || step.writes.length > 0);
}

function ofStep(step: Step, { args, cwd }: Call, meter: Meter): string[] {
  const { name } = step;
  if (SIGNALS.test(name)) return step.is('system') ? [signalling(step, meter)] : [];
  const isPush = name === 'git push' && step.is('publish');
  if (!isPush && !step.is('destroy') && !deletes(step)) return [];
  if (step.hasUnknownTarget) throw new Unmeasurable('its target is not known yet');
  if (deletes(step)) return [];
  if (name.startsWith('git ') && REDIRECTS_GIT.test(String(args.command)))
    throw new Unmeasurable('it gives git another repository or other settings');

  const git = (): Git => new Git(step.folder, meter);
  if (isPush) return push(step, git());
  if (name === 'git branch') return [branchDeletion(step, git())];
  if (name.startsWith('git stash ')) return [stashDrop(step, git())];
  if (DISCARDS.test(name) && step.writes.length > 0 && !step.has('-B', '-C', '--force-create'))
    return [discarding(step, cwd, meter), ...(name === 'git reset' ? rewind(step, git()) : [])];
  throw new Unmeasurable('Guard cannot tell what it would destroy');
}

function attempt(subject: string, measure: () => string[]): string[] {
  try {
    return measure();
  } catch (error) {
    // Any other message might name a file.
    return [`${subject} could not be measured${error instanceof Unmeasurable ? `: ${error.message}` : ''}.`];
  }
}
