import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';

interface Habits {
  readonly suffix: string;
  /** It leaves the original in place unless told otherwise. */
  readonly keeps?: boolean;
}

const EXPANDS = /(?:^|\/)[a-z]?un[a-z]+\d?$/;
const PACKED_SUFFIX = /\.(?:gz|z|bz2?|xz|lzma|lz4?|zst|br)$/i;
const PACKED_TAR_SUFFIX = /\.t(?:gz|az|bz2?|xz|lz|zst)$/i;

/** `gzip` and its kin, which put a file with a longer or shorter name in the place of each that they are given. */
export function compress(run: Invocation, { suffix, keeps }: Habits): void {
  const files = run.operands.filter(({ text }) => text !== '-');
  const isRecursive = run.has('--recursive');
  for (const file of files) use(run, isRecursive ? 'read-tree' : 'read', file);
  if (run.has('--stdout', '--test') || files.length === 0) return;

  run.edits();
  const expands = run.has('--decompress') || EXPANDS.test(run.program);
  const chosen = run.values('--suffix').at(-1);
  for (const file of files) {
    if (isRecursive) use(run, 'write-tree', file);
    else if (keeps ? run.has('--rm') : !run.has('--keep')) use(run, 'delete', file);
    if (run.has('-o')) continue;
    run.file('write', expands ? expandedName(file, chosen) : concat([file, chosen ?? known(suffix)]));
  }
}

function expandedName(file: Arg, suffix: Arg | undefined): Arg {
  if (!file.known) return file;
  if (suffix && !suffix.known) return suffix;
  if (suffix?.text && file.text.endsWith(suffix.text)) return known(file.text.slice(0, -suffix.text.length));
  return known(file.text.replace(PACKED_SUFFIX, '').replace(PACKED_TAR_SUFFIX, '.tar'));
}
