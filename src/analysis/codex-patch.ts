// Codex's dialect of the patch format. Its headers may be indented, and a move is a second header under an update.
import { withinPatchLimit } from './patch-limit.ts';

export interface PatchHeader {
  readonly operation: 'Add' | 'Update' | 'Delete';
  readonly path: string;
}

const HEADER = /^\p{White_Space}*\*\*\*\s*(?:(Add|Update|Delete)\s+File|Move\s+to): ?(.*)$/su;
const UP_TO_LAST_VISIBLE = /^.*\P{White_Space}/su;

/** The patch line by line, with its headers read. A move becomes the deletion and the addition that it amounts to. */
export function readCodexPatch(patch: string): (PatchHeader | string)[] {
  let current: string | undefined;
  return withinPatchLimit(patch)
    .split('\n')
    .flatMap<PatchHeader | string>((line) => {
      const [, operation, target] = HEADER.exec(line) ?? [];
      if (target === undefined) return [line];
      const path = UP_TO_LAST_VISIBLE.exec(target)?.[0] ?? '';
      if (operation === undefined) return [...headers('Delete', current), ...headers('Add', path)];
      current = path;
      return headers(operation as PatchHeader['operation'], path);
    });
}

/** Codex takes a leading tilde or space as part of the name, where others would not. Both readings count. */
function headers(operation: PatchHeader['operation'], path: string | undefined): PatchHeader[] {
  if (path === undefined) return [];
  const readings = /^[~\p{White_Space}]/u.test(path) ? [`./${path}`, path.trim()] : [path];
  return readings.map((each) => ({ operation, path: each }));
}
