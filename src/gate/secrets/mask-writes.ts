// The agent sees a file with masks for its secrets. Written back as it was seen, the file would lose them.
import type { Access } from '../../core/access.ts';
import { printable } from '../../core/text.ts';
import { describeSecret, type SecretFinding } from '../../screen/secrets/masker.ts';
import { maskOf, masksIn } from '../../screen/secrets/masks.ts';
import type { Objection, Screening } from '../objection.ts';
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

export function objectToMaskWrites({ call, accesses, findings, rulebook }: Screening): Objection[] {
  const targets = accesses.filter((access) => overwrites(access, call));
  const [typed] = masksIn(textOfCall(call, accesses));
  const copied = call.remote ? [] : copiedMasks(accesses, targets);
  if (typed === undefined && copied.length === 0) return [];

  const { masker } = secretsFor(rulebook, call, accesses);
  const loss = (target: Access, index: number): string | undefined => {
    const path = target.type === 'file' && !call.remote && index < MAX_TARGETS ? target.path.real : undefined;
    const old = path === undefined ? { text: '', isWhole: false } : startOfFile(path, MAX_TARGET_BYTES);
    const isCopied = ({ name }: SecretFinding): boolean =>
      copied.some(({ from, mask }) => from !== path && mask === maskOf(name));
    const secret = masker.find(old?.text ?? '').find((each) => typed !== undefined || isCopied(each));
    if (secret)
      return `${typed ?? maskOf(secret.name)} to ${printable(path ?? '')}, which holds ${describeSecret(secret)}`;
    return typed && old?.isWhole === false
      ? `${typed} to a file that Guard cannot check for the real value`
      : undefined;
  };
  for (const [index, target] of targets.entries()) {
    const what = loss(target, index);
    if (what === undefined) continue;
    const about = findings.filter(({ access }) => access === target);
    return [
      {
        verdict: 'deny',
        rule: 'builtin:writes-mask',
        reason: `it would write the mask ${what}`,
        advice: ADVICE,
        about,
      },
    ];
  }
  return [];
}

/** The masks in files that the call reads or runs, and may put in another's place. */
function copiedMasks(accesses: readonly Access[], targets: readonly Access[]): { from: string; mask: string }[] {
  const pathOf = (access: Access): string[] => (access.type === 'file' ? [access.path.real] : []);
  const written = new Set(targets.flatMap(pathOf));
  return [...new Set(accesses.filter(({ action }) => action === 'read').flatMap(pathOf))]
    .filter((path) => written.size > (written.has(path) ? 1 : 0))
    .slice(0, MAX_COPIED_FILES)
    .flatMap((from) => masksIn(startOfFile(from, MAX_COPIED_BYTES)?.text ?? '').map((mask) => ({ from, mask })));
}
