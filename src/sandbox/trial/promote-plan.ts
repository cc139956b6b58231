// Whether a trial's changes may be written to a folder, as that folder and the policy are now.
import { readdirSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GuardError } from '../../core/errors.ts';
import { FileView } from '../../core/file-view.ts';
import { isWithin, resolvePath } from '../../core/paths.ts';
import { printable } from '../../core/text.ts';
import type { Ruling } from '../../policy/ruling.ts';
import { entryAt } from './files.ts';
import type { Change, TrialRecord } from './record.ts';
import type { Rulings } from './rulings.ts';

export interface Write extends Change {
  /** Never a denial. A person's yes to the whole promotion answers each `confirm`. */
  readonly ruling: Ruling;
}

const MAX_SHOWN = 20;

/** Throws, with every objection, unless all can be applied. */
export function planWrites(trial: TrialRecord, target: string, rulings: Rulings): Write[] {
  const view = new FileView();
  const changed = new Map(trial.changes.map((change) => [change.path, change]));
  const objections: string[] = [];
  const writes: Write[] = [];

  // Backwards, so that a folder is looked at after what it holds.
  for (const change of trial.changes.toReversed()) {
    const { path, before, after } = change;
    const place = join(target, path);
    const object = (why: string): number => objections.push(`  ${printable(path)}: ${printable(why)}`);
    const parent = posix.dirname(path);
    const hasParent = parent === '.' || changed.has(parent) || entryAt(dirname(place))?.type === 'folder';
    if (!hasParent || !isDeepStrictEqual(entryAt(place), before)) {
      object(trial.left_out.includes(path) ? 'was left out of the copy' : 'has changed since the trial');
      continue;
    }
    if (before?.type === 'folder' && readdirSync(place).some((name) => !changed.has(`${path}/${name}`))) {
      if (after) object('holds files that the trial never saw');
      else changed.delete(path);
      continue;
    }
    // Below a link that becomes a folder, the policy would be asked about the link's target.
    if (before?.type === 'link' && after?.type === 'folder') object('is a link that would become a folder');
    if (after?.type === 'link' && !staysInside(place, after.target, target, view))
      object(`is a link that leads out of the folder, to ${after.target}`);
    else if (
      after?.type === 'link' &&
      rulings.onFile('read', join(dirname(place), after.target), view).verdict === 'deny'
    )
      object(`is a link to ${after.target}, which is protected`);
    const ruling = rulings.onFile('write', place, view);
    if (ruling.verdict === 'deny') object(`denied by ${ruling.rule}: ${ruling.reason}`);
    writes.push({ ...change, ruling });
  }

  if (objections.length === 0) return writes.reverse();
  const more = objections.length > MAX_SHOWN ? [`  and ${objections.length - MAX_SHOWN} more`] : [];
  const shown = objections.reverse().slice(0, MAX_SHOWN);
  throw new GuardError(
    [`trial ${trial.id} cannot be promoted, and nothing was written:`, ...shown, ...more].join('\n'),
  );
}

/** A `..` after a name could climb out by way of another new link. */
function staysInside(link: string, text: string, top: string, view: FileView): boolean {
  if (
    text.startsWith('/') ||
    text
      .replace(/^(?:\.\.?(?:\/|$))+/, '')
      .split('/')
      .includes('..')
  )
    return false;
  const { real, spelt } = resolvePath(join(dirname(link), text), view);
  return isWithin(real, top) && isWithin(spelt, top);
}
