// A search that is denied only for what it would reach comes back with a command that leaves those files out.
import { dirname } from 'node:path';
import type { FileAccess, Insertion, Narrower } from '../core/access.ts';
import { FileView } from '../core/file-view.ts';
import { canonicalise, isWithin, type ResolvedPath, resolvePath } from '../core/paths.ts';
import { printable, shellQuote } from '../core/text.ts';
import { evaluate } from '../policy/evaluate.ts';
import { type Finding, isFinal, isStopped } from './decision.ts';
import type { Hearing } from './hearing.ts';

/** A walk shows only its first denials, so leaving those out may bring others to light. */
const MAX_ROUNDS = 5;
const MAX_ADDED_LENGTH = 2000;
const MAX_LENGTH = 8000;

/** The command, narrowed until `judge` finds nothing to stop. Undefined when that cannot be done. */
export function rewriteSearch(
  command: string,
  findings: readonly Finding[],
  hearing: Hearing,
  judge: (command: string) => readonly Finding[],
): string | undefined {
  let [line, found] = [command, findings];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const insertions = insertionsFor(found.filter(isStopped), hearing);
    if (insertions.length === 0) return undefined;
    line = insert(line, insertions);
    if (line.length > Math.min(command.length + MAX_ADDED_LENGTH, MAX_LENGTH)) return undefined;
    found = judge(line);
    if (found.some(isStopped)) continue;

    if (!found.some(({ access }) => access.type === 'file')) return undefined;
    if (printable(line) === line) return line;
    // A message cannot hold newlines or control characters as they are.
    const oneLine = `eval ${shellQuote(line)}`;
    return judge(oneLine).some(isStopped) ? undefined : oneLine;
  }
  return undefined;
}

/** Empty if any stop is of another sort. */
function insertionsFor(stops: readonly Finding[], hearing: Hearing): Insertion[] {
  const offenders = new Map<Narrower, Map<string, ResolvedPath>>();
  const deniedFolders = new Map<string, ResolvedPath | undefined>();
  for (const { access, within } of stops) {
    if (access.type !== 'file' || access.narrow === undefined) return [];
    const offender = widen(access, within, hearing, deniedFolders);
    offenders.set(access.narrow, (offenders.get(access.narrow) ?? new Map()).set(offender.spelt, offender));
  }
  const insertions = [...offenders].flatMap(([narrow, paths]) => narrow([...paths.values()]));
  return [...new Map(insertions.map((each) => [`${each.at} ${each.text}`, each])).values()];
}

/** The highest folder around the file that is denied as a whole, or else the file. */
function widen(
  access: FileAccess,
  within: ResolvedPath | undefined,
  hearing: Hearing,
  seen: Map<string, ResolvedPath | undefined>,
): ResolvedPath {
  const widest = (path: ResolvedPath): ResolvedPath => {
    const spelt = canonicalise(dirname(path.spelt));
    if (spelt === '/' || (within && isWithin(within.spelt, spelt))) return path;
    if (!seen.has(spelt)) {
      const folder = resolvePath(spelt, new FileView(), { cwd: access.via?.path?.real });
      const ruling = evaluate(hearing.question({ ...access, path: folder, tree: undefined }));
      seen.set(spelt, isFinal(ruling) ? widest(folder) : undefined);
    }
    return seen.get(spelt) ?? path;
  };
  return widest(access.path);
}

function insert(line: string, insertions: readonly Insertion[]): string {
  return insertions
    .toSorted((a, b) => a.at - b.at)
    .reduceRight((result, { at, text }) => result.slice(0, at) + text + result.slice(at), line);
}
