// The names that `fd` may find.
import { type Arg, known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { type Found, visitNames } from './names.ts';
import { globTest, regexTest, UNSURE } from './patterns.ts';
import { HERE } from './searching.ts';
import { byIgnoreFiles, byLines, linesOf } from './skipping.ts';

export function pathsBelow(search: Invocation, start: Arg): string[] | undefined {
  const seesHidden = search.has('-H', '-u');
  const ignoring = byIgnoreFiles(search, start, ['.fdignore', '.ignore', '.gitignore']);
  const globs = search.values('-E').flatMap((glob) => linesOf(glob) ?? []);
  const excluded = byLines(
    search,
    start,
    globs.filter((line) => !/^!|\/./.test(line)),
  );
  const maxDepth = Number(/^\d+$/.exec(search.values('-d').at(-1)?.text ?? '')?.[0] ?? Infinity);
  const isWanted = wantedBy(search);

  const paths: string[] = [];
  const isComplete = visitNames(search, start, search.has('-L') ? Infinity : 1, (found) => {
    if (found.depth === 0) return true;
    const isFolder = found.type === 'folder';
    const ignored = ignoring(found.relative, isFolder);
    const isHidden = found.name.startsWith('.') && !seesHidden && ignored !== 'kept' && ignored !== 'unknown';
    const isIgnored = ignored === 'ignored' && !search.has('-I', '-u');
    if (isHidden || isIgnored || (globs.length > 0 && excluded(found.relative, isFolder) === 'ignored')) return false;
    if (isWanted(found)) paths.push(start === HERE ? found.relative : found.path);
    return found.depth < maxDepth;
  });
  return isComplete ? paths : undefined;
}

/** Letter case is ignored throughout, which can only take in more. */
function wantedBy(search: Invocation): (found: Found) => boolean {
  const [pattern = known('')] = search.operands;
  const isUnsure = search.has('-p') || pattern.text === '' || (search.has('-g') && /[{!^/]/.test(pattern.text));
  const syntax = search.has('-F') ? 'fixed' : 'extended';
  const matches =
    isUnsure || pattern.text.includes('[^')
      ? UNSURE
      : search.has('-g')
        ? globTest(pattern, true)
        : regexTest(pattern, syntax, true);
  const endings = search.values('-e').map((each) => (each.known ? each.text.replace(/^\.*/, '.').toLowerCase() : ''));
  const types = search
    .values('-t')
    .map(({ text }) => ({ f: 'file', file: 'file', d: 'folder', directory: 'folder' })[text]);
  return ({ name, type }) =>
    matches(name) !== false &&
    (endings.length === 0 || endings.some((ending) => name.toLowerCase().endsWith(ending))) &&
    (types.length === 0 || types.includes(undefined) || types.includes(type));
}
