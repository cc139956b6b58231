// A mount protects only what exists, and falls away when the file is replaced from outside, as the grants are at each
// change. So Guard's and Hermes's files are protected through their folders, in which no entry may come or go.
import { dirname } from 'node:path';
import type { Glob } from '../../core/match/glob.ts';
import { HOST_SETTINGS, PROJECT_SETTINGS } from '../../policy/builtins.ts';
import type { Assessor } from './assessor.ts';
import type { Layout } from './layout.ts';
import { isLeftToBackend } from './system.ts';

/** Returns the folders that directly hold such a file, or would. An approved install may add to its `targets`. */
export function protectBuiltins(
  layout: Layout,
  assessor: Assessor,
  targets: readonly string[],
  home: string,
): Set<string> {
  const holders = new Set<string>();
  const sealed = new Map<string, string>();
  for (const { id, scope } of assessor.policy.builtins.filter(({ id }) => id !== PROJECT_SETTINGS)) {
    for (const glob of (scope.globs ?? []).filter(({ base }) => !isLeftToBackend(base))) {
      layout.assess(glob.base);
      for (const [folder, isDirect] of foldersToSeal(glob, assessor)) {
        // `~/.claude.json` holds no hooks, and is not worth closing the home folder to new files.
        if (id === HOST_SETTINGS && folder === home) continue;
        if (!sealed.has(folder)) sealed.set(folder, id);
        if (isDirect) holders.add(folder);
      }
    }
  }
  for (const [folder, rule] of [...sealed].sort(([a], [b]) => a.length - b.length)) {
    if (layout.around(folder).reach !== 'writable' || (rule === 'builtin:installed-code' && targets.includes(folder)))
      continue;
    layout.seal(folder, rule);
  }
  return holders;
}

/** Where a new or replaced entry would change what the pattern finds. A real folder on the way is merely pinned. */
function* foldersToSeal({ base, shape }: Glob, assessor: Assessor): Generator<[string, isDirect: boolean]> {
  const { view } = assessor;
  const real = (folder: string): string => (view.isReal(folder) ? folder : (assessor.resolve(folder)?.real ?? folder));
  if (shape.rest.length > 0 && view.entry(base).type === 'folder') yield [base, true];
  for (let path = base; path !== '/'; path = dirname(path)) {
    const { type } = view.entry(path);
    if (type === 'folder' && view.isReal(path)) return;
    if (type !== 'folder' && view.stat(dirname(path))) yield [real(dirname(path)), path === base || type === 'link'];
  }
}
