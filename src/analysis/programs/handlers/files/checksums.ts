import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { textOf } from '../file-text.ts';

/** `SHA256 (NAME) = SUM`, or `SUM  NAME`. */
const LISTED_NAME = /^[ \t]*(?:[\w\\-]+ ?\((.{1,4096})\) ?=|\S+[ \t][ *]?(.+))/gm;

/** With `--check`, it reads the files that its operands list. */
export function checksums(run: Invocation): void {
  if (!run.has('-c', '--check')) return;
  for (const list of run.operands.length > 0 ? run.operands : [known('-')]) {
    const text = textOf(run, list);
    if (text === undefined) run.unknownTarget('read', list.text, 'it reads the files that a list names');
    for (const [, tagged, plain] of text?.matchAll(LISTED_NAME) ?? []) run.file('read', known(plain ?? tagged ?? ''));
  }
}
