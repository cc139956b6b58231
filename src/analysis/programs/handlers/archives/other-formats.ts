import { WHOLE_TREE } from '../../../../core/access.ts';
import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { namesIn } from '../file-text.ts';
import { inside } from '../files/placements.ts';
import { extractAnywhere, extractInto } from './extracting.ts';
import { isPattern } from './zip.ts';

export function sevenZipAdd(run: Invocation): void {
  const [archive, ...files] = run.operands;
  if (archive) use(run, 'edit', archive);
  for (const file of files.length > 0 ? files : [known('.')]) {
    if (isPattern(run, file) || file.text.startsWith('@'))
      run.unknownTarget('read', file.text, 'it finds the files that this word stands for by itself');
    run.file('read', file, { tree: { ...WHOLE_TREE, followsLinks: true } });
  }
}

export function sevenZipExtract(run: Invocation): void {
  extractInto(run, run.values('-o').at(-1) ?? known('.'));
}

export function cpio(run: Invocation): void {
  const isPacking = run.has('--create');
  for (const archive of run.values('--file')) {
    if (/^[^/]+:/.test(archive.text)) run.notUnderstood('its archive is on another machine');
    use(run, isPacking ? 'write' : 'read', archive);
  }
  const [destination] = run.has('--pass-through') ? run.operands : [];
  for (const name of isPacking || destination ? namesIn(run, known('-'), run.has('--null')) : []) {
    run.file('read', name, { follow: run.has('--dereference') });
    if (destination) run.file('write', inside(destination, name));
  }
  if (!run.has('--extract') || run.has('--list', '--to-stdout')) return;
  extractInto(run, known('.'));
  if (!run.has('--no-absolute-filenames')) extractAnywhere(run, 'the names in the archive');
}

export function ar(run: Invocation): void {
  const [archive, ...members] = run.operands;
  if (archive) use(run, run.has('-t', '-x') && !run.has('-s') ? 'read' : 'edit', archive);
  if (run.operands.some(({ text }) => text.startsWith('@'))) run.notUnderstood('it takes more arguments from a file');
  if (run.has('-x')) extractInto(run, known('.'), members);
  else if (run.has('-r')) for (const member of members) use(run, 'read', member);
}
