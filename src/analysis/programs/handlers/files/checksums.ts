import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { textOf } from '../file-text.ts';

/** `SUM  NAME`, or `SHA256 (NAME) = SUM`. */
const LISTED_NAME = /^\s*\\?(?:[\da-f]+[ \t][ *]?(.+)|[\w-]+ ?\((.+)\) ?= ?\S+)$/gim;

/** With `--check`, it reads the files that its operands list. */
export function checksums(run: Invocation): void {
  if (!run.has('-c', '--check')) return;
  for (const list of run.operands.length > 0 ? run.operands : [known('-')]) {
    const text = textOf(run, list);
    if (text === undefined) run.unknownTarget('read', list.text, 'it reads the files that a list names');
    for (const [, plain, tagged] of text?.matchAll(LISTED_NAME) ?? []) run.file('read', known(plain ?? tagged ?? ''));
  }
}
