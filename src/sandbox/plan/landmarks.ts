// Expands patterns into the paths at which the verdict may differ from that on the folder around them.
import { dirname } from 'node:path';
import type { Glob } from '../../core/match/glob.ts';
import { isWithin } from '../../core/paths.ts';
import type { Assessor } from './assessor.ts';
import { Search } from './search.ts';
import { isLeftToBackend, SYSTEM_FOLDERS } from './system.ts';

/** How many folders are searched, nearest first, in a place that is too wide to search in full for each command. */
const NEARBY_FOLDERS = 400;

/** `wide` are the shared folders, such as the home folder. They and all above them are searched only near the top. */
export function findLandmarks(
  assessor: Assessor,
  cwd: string,
  wide: readonly string[],
  further: readonly Glob[],
): string[] {
  const onFiles = (scope: Assessor['allowances'][number]): readonly Glob[] =>
    scope.actions.has('read') || scope.actions.has('write') ? [...(scope.globs ?? []), ...scope.exceptions] : [];
  const allowed = assessor.allowances.flatMap(onFiles);
  const globs = [...allowed, ...further, ...assessor.restrictions.flatMap(onFiles)].filter(
    ({ base }) => !isLeftToBackend(base),
  );
  const [fixed, wild] = [globs.filter((glob) => !isWild(glob)), globs.filter(isWild)];
  const search = new Search(wild, assessor);

  const isWide = (folder: string): boolean => [...wide, ...SYSTEM_FOLDERS].some((each) => isWithin(each, folder));
  const deep = [...allowed.filter(({ shape }) => shape.subtree), ...wild.filter(hasGlobstar)].map(({ base }) => base);
  for (const top of [cwd, ...deep].filter((folder) => !isWide(folder))) search.walk(top, {});
  for (const top of new Set([cwd, ...wide, ...deep])) if (top !== '/') search.walk(top, { folders: NEARBY_FOLDERS });
  for (const { base, shape } of wild.filter((glob) => !hasGlobstar(glob)))
    search.walk(base, { depth: shape.rest.length });
  for (let above = cwd; above !== '/'; above = dirname(above)) search.walk(dirname(above), { depth: 1 });
  return [...new Set([...fixed.map(({ base }) => base), ...wild.map(({ base }) => base), ...search.found])];
}

const isWild = ({ shape }: Glob): boolean => shape.rest.length > 0;
const hasGlobstar = ({ shape }: Glob): boolean => shape.rest.includes('**');
