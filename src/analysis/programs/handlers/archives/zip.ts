import { posix } from 'node:path';
import type { Tree } from '../../../../core/access.ts';
import { matchesWildcard, parseWildcard } from '../../../../core/match/wildcard.ts';
import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { namesIn } from '../file-text.ts';
import { extractInto } from './extracting.ts';

/** The words that `-x` or `-i` takes: all up to the next option. */
function listAfter(run: Invocation, option: string): Arg[] {
  const { options, operands, rest, terminator } = run.parsed;
  return options.flatMap(({ rule, value, position }, index) => {
    if (!value || !rule.names.includes(option)) return [];
    const more = rest.includes(value) ? operands.slice(position, options[index + 1]?.position ?? terminator) : [];
    return [value, ...more];
  });
}

export function zip(run: Invocation): void {
  const [excluded, included] = [listAfter(run, '-x'), listAfter(run, '-i')];
  const [archive, ...named] = run.operands.filter((arg) => !excluded.includes(arg) && !included.includes(arg));
  if (archive === undefined) return;
  if ([...excluded, ...included].some(({ text }) => text.startsWith('@')))
    run.notUnderstood('Guard does not follow its lists of patterns');
  if (archive.text !== '-')
    use(run, 'edit', posix.basename(archive.text).includes('.') ? archive : concat([archive, known('.zip')]));
  if (run.has('--delete')) return;

  const patterns = excluded.flatMap((arg) =>
    arg.known && !/[?[\\]/.test(arg.text) ? [parseWildcard(stored(arg.text))] : [],
  );
  const isPacked = (path: string): boolean => !patterns.some((pattern) => matchesWildcard(pattern, stored(path)));
  const follow = !run.has('--symlinks');
  for (const file of [...named, ...(run.has('-@') ? namesIn(run, known('-')) : [])]) {
    if (file.text === '-' || (!isPacked(file.text) && run.locate(file)?.type === 'file')) continue;
    if (isPattern(run, file)) run.unknownTarget('read', file.text, 'it matches this pattern against files by itself');
    // Leaving out a folder's own entry does not leave out what is in it, but `folder/*` does.
    const reaches: Tree['reaches'] = (relative, isFolder) => {
      const path = `${file.text.replace(/\/$/, '')}/${relative}`;
      return isFolder ? isPacked(`${path}/\0`) : isPacked(path);
    };
    run.file('read', file, { follow, tree: run.has('-r') ? { followsLinks: follow, reaches } : undefined });
    if (run.has('--move')) use(run, run.has('-r') ? 'destroy' : 'delete', file);
  }
}

function stored(path: string): string {
  return path.replace(/^(?:\.?\/)+/, '');
}

export function isPattern(run: Invocation, file: Arg): boolean {
  return /[*?[]/.test(file.text) && run.locate(file, false)?.type === 'missing';
}

export function unzip(run: Invocation): void {
  const [archive, ...members] = run.operands;
  if (archive === undefined) return;
  use(run, 'read', archive);
  if (isPattern(run, archive))
    run.unknownTarget('read', archive.text, 'it matches this pattern against files by itself');
  // After the archive, `-l` is the name of a member.
  if (run.parsed.options.some(({ rule, position }) => rule.names.includes('-l') && position === 0)) return;
  const areRenamed = run.has('-x', '-j');
  const folders = run.values('-d');
  for (const folder of folders.length > 0 ? folders : [known('.')]) extractInto(run, folder, areRenamed ? [] : members);
}
