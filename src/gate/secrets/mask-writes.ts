// The agent sees a file with masks for its secrets. Written back as it was seen, the file would lose them.
import type { Access } from '../../core/access.ts';
import { printable } from '../../core/text.ts';
import { describeSecret } from '../../screen/secrets/masker.ts';
import { masksIn } from '../../screen/secrets/masks.ts';
import type { Objection } from '../objection.ts';
import type { Screening } from '../screens.ts';
import { textOfCall } from './call-text.ts';
import { startOfFile } from './file-start.ts';
import { secretsFor } from './known.ts';
import { overwrites } from './suspects.ts';

const MAX_COPIED_FILES = 10;
const MAX_COPIED_BYTES = 256 * 1024;
const MAX_TARGETS = 20;
const MAX_TARGET_BYTES = 4 * 2 ** 20;
const ADVICE =
  'A mask only stands for the value, which is still in the file. Change the other lines with a patch that leaves the masked ones out, or ask the user to edit it.';

export function objectToMaskWrites(screening: Screening): Objection[] {
  const { call, accesses, findings, judge } = screening;
  const mask = masksIn(textOfCall(call, accesses))[0] ?? copiedMask(accesses);
  if (mask === undefined) return [];

  const { masker } = secretsFor(judge, call, accesses);
  const loss = (target: Access, index: number): string | undefined => {
    if (target.type !== 'file' || index >= MAX_TARGETS) return 'to a file that Guard cannot check for the real value';
    const old = startOfFile(target.path.real, MAX_TARGET_BYTES);
    const [secret] = masker.find(old?.text ?? '');
    if (secret) return `to ${printable(target.path.real)}, which holds ${describeSecret(secret)}`;
    return old?.isWhole === false ? 'to a file that is too large to check for the real value' : undefined;
  };
  for (const [index, target] of accesses.filter(overwrites).entries()) {
    const where = loss(target, index);
    if (where === undefined) continue;
    const about = findings.filter(({ access }) => access === target);
    const reason = `it would write the mask ${printable(mask)} ${where}`;
    return [{ verdict: 'deny', rule: 'builtin:writes-mask', reason, advice: ADVICE, about }];
  }
  return [];
}

/** A mask in a file that the call reads or runs, and may put in another's place. */
function copiedMask(accesses: readonly Access[]): string | undefined {
  const pathOf = (access: Access): string[] => (access.type === 'file' ? [access.path.real] : []);
  const targets = new Set(accesses.filter(overwrites).flatMap(pathOf));
  const read = accesses.filter(({ action }) => action === 'read').flatMap(pathOf);
  return read
    .filter((path) => targets.size > (targets.has(path) ? 1 : 0))
    .slice(0, MAX_COPIED_FILES)
    .flatMap((path) => masksIn(startOfFile(path, MAX_COPIED_BYTES)?.text ?? ''))[0];
}
