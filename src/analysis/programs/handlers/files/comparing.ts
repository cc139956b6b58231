import { posix } from 'node:path';
import type { Tree } from '../../../../core/access.ts';
import { matchesWildcard, parseWildcard } from '../../../../core/match/wildcard.ts';
import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { inside } from './placements.ts';

export function diff(run: Invocation): void {
  const sides = [...run.operands, ...run.values('--from-file')].filter(({ text }) => text !== '-');
  const excluded = run.values('--exclude').filter((arg) => arg.known && !/[?[\\]/.test(arg.text));
  const patterns = excluded.map(({ text }) => parseWildcard(text));
  const isRecursive = run.has('--recursive');
  const tree: Tree = {
    followsLinks: !run.has('--no-dereference'),
    // Without `-r`, it still compares the files at the top of two folders.
    reaches: (relative, isFolder) =>
      (isRecursive || !isFolder) && !patterns.some((pattern) => matchesWildcard(pattern, posix.basename(relative))),
  };

  const files = sides.filter((side) => run.locate(side)?.type === 'file');
  for (const side of sides) {
    if (files.includes(side)) run.file('read', side);
    else if (sides.length !== 2 || run.locate(side)?.type !== 'folder' || !files[0]) run.file('read', side, { tree });
    // A file is compared with its namesake in the folder.
    else run.file('read', inside(side, known(posix.basename(files[0].text))));
  }
}
